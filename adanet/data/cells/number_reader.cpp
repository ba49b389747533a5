#include "adanet/data/cells/number_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "adanet/data/cells/notation.h"
#include "adanet/data/cells/units.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

/// A short number with a decimal comma and nothing else.
std::optional<double> parse_with_comma(std::string_view cell) {
  std::array<char, 32> swapped;  // written before it is read
  if (cell.size() > swapped.size()) return std::nullopt;
  std::ranges::transform(cell, swapped.begin(),
                         [](char letter) { return letter == ',' ? '.' : (letter == '.' ? ',' : letter); });
  return parse_number({swapped.data(), cell.size()});
}

/// Whether a number that lacks it is on the same scale as one that has it.
bool goes_without_saying(std::string_view name) {
  const Unit* const unit = unit_named(name);
  return name.empty() || name == "%" || (unit != nullptr && (unit->is_currency() || unit->is_multiplier()));
}

}  // namespace

bool Precedent::forbids(std::string_view cell, Decimal decimal) const {
  const auto differs = [&](Decimal allowed, char separator) {
    return allowed != Decimal::infer && allowed != decimal && cell.find(separator) != std::string_view::npos;
  };
  return (differs(points, '.') || differs(commas, ',')) && is_doubtful(cell);
}

std::optional<double> parse_plain(std::string_view cell, Decimal decimal) {
  if (decimal == Decimal::infer && cell.find('.') != std::string_view::npos) return std::nullopt;
  const std::optional<double> number = decimal == Decimal::comma ? parse_with_comma(cell) : parse_number(cell);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

bool NumberReader::reads_plain_cells_plainly() const {
  const Decimal allowed = decimal_ == Decimal::comma ? precedent_.commas : precedent_.points;
  return notation_.fractions_below == 0 &&
         (decimal_ == Decimal::infer || allowed == Decimal::infer || allowed == decimal_);
}

std::optional<double> NumberReader::read(std::string_view cell) {
  if (!sentinels_.empty() && sentinels_.has_text(cell)) return missing_value;
  const std::optional<double> number = parse_plain(cell, decimal_ == Decimal::infer ? Decimal::point : decimal_);
  if (!number) return read_written(cell);
  if (decimal_ == Decimal::infer && cell.find('.') != std::string_view::npos) decimal_ = Decimal::point;
  if (precedent_.forbids(cell, decimal_)) return std::nullopt;
  return !sentinels_.empty() && sentinels_.has_number(*number) ? missing_value : read_bare(*number);
}

// Where training had percent signs, 0.5 is 50% and 45 is 45%. A column that has both contradicts one of them.
std::optional<double> NumberReader::read_bare(double number) {
  if (notation_.fractions_below == 0 || number == 0) {
    has_bare_number_ |= number != 0;
    return number;
  }
  const bool is_fraction = is_bare_fraction(number, notation_);
  if (has_bare_number_ && is_fraction != has_bare_fraction_) return std::nullopt;
  has_bare_number_ = true;
  has_bare_fraction_ = is_fraction;
  return is_fraction ? 100 * number : number;
}

std::optional<double> NumberReader::read_written(std::string_view cell) {
  has_dash_ = has_dash_ || cell == "-";
  if (const std::optional<double> plain = parse_cell(cell)) {
    const bool needs_point = !is_missing_word(cell) && cell.find('.') != std::string_view::npos;
    if (decimal_ != Decimal::comma || !needs_point) return sentinels_.has_number(*plain) ? missing_value : *plain;
  }
  const std::optional<Amount> amount = parse_and_settle_decimal(cell);
  if (!amount) return parse_amount(cell) ? std::nullopt : read_text(cell);
  if (precedent_.forbids(cell, decimal_)) return std::nullopt;
  if (decimal_ == Decimal::point && cell.find(',') != std::string_view::npos) has_thousands_commas_ = true;
  if (std::isnan(amount->number) || sentinels_.has_number(amount->number)) return missing_value;
  if (amount->symbol.empty()) return read_bare(amount->number);
  const std::optional<double> value = notation_.converts_units ? value_in(notation_, *amount) : amount->number;
  if (!value) return has_sure_unit(*amount) ? std::nullopt : read_text(cell);
  note_unit(amount->symbol);
  return value;
}

std::optional<double> NumberReader::read_text(std::string_view cell) {
  if (!is_trained_ || !is_word_for_missing(cell, notation_)) return std::nullopt;
  if (word_.empty()) word_ = cell;
  return missing_value;
}

std::optional<Amount> NumberReader::parse(std::string_view cell, Decimal decimal) const {
  if (notation_.converts_units) return parse_amount(cell, decimal);
  const std::optional<double> number = parse_formatted(cell, decimal);
  return number ? std::optional(Amount{*number, std::string(unit_of(cell))}) : std::nullopt;
}

std::optional<Amount> NumberReader::parse_and_settle_decimal(std::string_view cell) {
  if (decimal_ != Decimal::infer) return parse(cell, decimal_);
  std::optional<Amount> with_point = parse(cell, Decimal::point);
  if (cell.find_first_of(".,") == std::string_view::npos) return with_point;
  std::optional<Amount> with_comma = parse(cell, Decimal::comma);
  if (with_point == with_comma) return with_point;
  if (with_point && with_comma && cell.find(',') != std::string_view::npos) return std::nullopt;
  decimal_ = with_point ? Decimal::point : Decimal::comma;
  return with_point ? with_point : with_comma;
}

void NumberReader::note_unit(const std::string& unit) {
  if (unit_.empty()) unit_ = unit;
  if (unit != unit_) other_unit_ = unit;
  has_percent_ = has_percent_ || unit == "%";
}

std::string NumberReader::fault(std::string_view cell, std::string_view remedy) const {
  const std::optional<Amount> amount = parse_amount(cell);
  const bool converts =
      amount && (notation_.converts_units ? value_in(notation_, *amount).has_value() : looks_like_number(cell));
  if (!converts && amount && notation_.converts_units && has_sure_unit(*amount)) {
    return fmt::format("holds {}, to which {} cannot be converted; write the column in one unit",
                       notation_.unit.empty() ? "numbers with no unit" : "amounts in " + printable(notation_.unit),
                       in_quotes(cell));
  }
  if (!converts) return fmt::format("holds numbers, but this cell is {}; {}", in_quotes(cell), remedy);
  if (is_doubtful(cell)) {
    return fmt::format(
        "has {}, whose {} could be a thousands or a decimal separator; set data.decimal to point or comma",
        in_quotes(cell), cell.find(',') == std::string_view::npos ? "point" : "comma");
  }
  if (notation_.fractions_below > 0 && parse(cell, decimal_)) {
    return fmt::format(
        "had percent signs in training, and without them {} and the cells above it could be fractions or "
        "percentages; write the signs",
        in_quotes(cell));
  }
  return fmt::format("is read with a decimal {}, but this cell is {}; correct it, or set data.decimal",
                     decimal_ == Decimal::comma ? "comma" : "point", in_quotes(cell));
}

std::optional<std::string> NumberReader::unit_caution() const {
  const std::string& trained = notation_.unit;
  if (trained.empty() && has_percent_) {
    return fmt::format("had no percent signs in training, and by the size of its numbers there, 50% is read as {}",
                       notation_.holds_fractions ? "0.5" : "50");
  }
  if (unit_.empty() && has_bare_number_ && !goes_without_saying(trained)) {
    return fmt::format("has no unit here, and is taken to be in {}, as in training", printable(trained));
  }
  if (!trained.empty() && notation_.converts_units) return std::nullopt;
  const std::string& first = trained.empty() ? unit_ : trained;
  const std::string& second = unit_ == first ? other_unit_ : unit_;
  const auto is_sign = [](std::string_view symbol) { return !symbol.empty() && !converted(1, symbol, "ones"); };
  if (!is_sign(first) || !is_sign(second)) return std::nullopt;
  return fmt::format("has numbers in both {} and {}, which are read as if they were in one unit", printable(first),
                     printable(second));
}

std::optional<std::string> NumberReader::caution() const {
  if (!word_.empty()) return fmt::format("has text such as {}, which is read as missing", in_quotes(word_));
  if (has_dash_ && has_thousands_commas_) {
    return "has dashes, which are read as missing; write 0 if they are a spreadsheet's zeros, or else list '-' in "
           "data.missing";
  }
  return is_trained_ ? unit_caution() : std::nullopt;
}

}  // namespace adanet
