#include "adanet/data/number_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "adanet/base/text.h"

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

}  // namespace

bool Precedent::forbids(std::string_view cell, Decimal decimal) const {
  const auto differs = [&](Decimal allowed, char mark) {
    return allowed != Decimal::infer && allowed != decimal && cell.find(mark) != std::string_view::npos;
  };
  return (differs(points, '.') || differs(commas, ',')) && is_doubtful(cell);
}

std::optional<double> NumberReader::parse(std::string_view cell) {
  if (decimal_ == Decimal::point || cell.find_first_of(".,") == std::string_view::npos || is_gap_word(cell)) {
    const std::optional<double> plain = parse_cell(cell);
    return plain ? plain : parse_formatted(cell, Decimal::point);
  }
  const std::optional<double> with_comma = parse_formatted(cell, Decimal::comma);
  if (decimal_ == Decimal::comma) return with_comma;
  const std::optional<double> with_point = parse_formatted(cell, Decimal::point);
  if (with_point ? with_comma && cell.find(',') != std::string_view::npos : !with_comma) return std::nullopt;
  decimal_ = with_point ? Decimal::point : Decimal::comma;
  return with_point ? with_point : with_comma;
}

void NumberReader::note_unit(std::string_view unit) {
  if (unit_.empty()) unit_ = unit;
  if (!unit.empty() && unit != unit_) other_unit_ = unit;
}

std::optional<double> NumberReader::read(std::string_view cell) {
  if (!sentinels_.empty() && sentinels_.has_text(cell)) return gap_value;
  std::optional<double> number = decimal_ == Decimal::comma ? parse_with_comma(cell) : parse_number(cell);
  if (number && std::isfinite(*number)) {  // as nearly every cell of a large table is
    if (decimal_ == Decimal::infer && cell.find('.') != std::string_view::npos) decimal_ = Decimal::point;
    if (!has_bare_fraction_) has_bare_fraction_ = *number != 0 && std::abs(*number) < 1;
  } else {
    number = parse(cell);
    if (!number) return std::nullopt;
    note_unit(unit_of(cell));
    has_dash_ = has_dash_ || cell == "-";
    if (decimal_ == Decimal::point && cell.find(',') != std::string_view::npos) has_thousands_commas_ = true;
  }
  if (precedent_.forbids(cell, decimal_)) return std::nullopt;
  return !sentinels_.empty() && sentinels_.has_number(*number) ? gap_value : *number;
}

std::string NumberReader::fault(std::string_view cell, std::string_view remedy) const {
  if (!looks_like_number(cell)) return fmt::format("holds numbers, but this cell is {}; {}", in_quotes(cell), remedy);
  if (is_doubtful(cell)) {
    return fmt::format("has {}, whose {} could mark thousands or a fraction; set data.decimal to point or comma",
                       in_quotes(cell), cell.find(',') == std::string_view::npos ? "point" : "comma");
  }
  return fmt::format("is read with a decimal {}, but this cell is {}; correct it, or set data.decimal",
                     decimal_ == Decimal::comma ? "comma" : "point", in_quotes(cell));
}

std::optional<std::string> NumberReader::caution() const {
  if (!other_unit_.empty()) {
    return fmt::format("has numbers in both {} and {}, which are read as if they were in one unit", unit_, other_unit_);
  }
  if (unit_ == "%" && has_bare_fraction_) return "has both percentages and fractions, and 50% is read as 50, not 0.5";
  if (has_dash_ && has_thousands_commas_) {
    return "has dashes, which are read as gaps; write 0 if they are a spreadsheet's zeros, or else list '-' in "
           "data.missing";
  }
  return std::nullopt;
}

}  // namespace adanet
