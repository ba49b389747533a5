#include "adanet/data/numbers.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "adanet/base/text.h"

namespace adanet {
namespace {

using Marks = std::initializer_list<std::string_view>;

constexpr double gap = std::numeric_limits<double>::quiet_NaN();
constexpr std::string_view digits = "0123456789";

bool spells(std::string_view cell, std::string_view lower) {
  return std::ranges::equal(cell, lower,
                            [](char a, char b) { return (a >= 'A' && a <= 'Z' ? a - 'A' + 'a' : a) == b; });
}

/// Takes the first of the marks that the text starts with, and returns it.
std::string_view take(std::string_view& text, Marks marks) {
  for (const std::string_view mark : marks) {
    if (!text.starts_with(mark)) continue;
    text.remove_prefix(mark.size());
    return mark;
  }
  return {};
}

std::string_view take_digits(std::string_view& text) {
  const std::string_view run = text.substr(0, text.find_first_not_of(digits));
  text.remove_prefix(run.size());
  return run;
}

void skip_space(std::string_view& text) { take(text, {" ", "\u00A0", "\u202F"}); }

bool take_currency(std::string_view& text) {
  return !take(text, {"$", "US$", "R$", "€", "£", "¥", "￥", "₹", "₩", "₽", "₺", "₪", "₫", "₱", "฿", "¢"}).empty();
}

/// Takes digits and their thousands separators, and gives the digits. Groups before the last may have two, as in
/// India.
std::optional<std::string> take_whole_part(std::string_view& text, Decimal decimal) {
  std::string whole(take_digits(text));
  if (whole.empty() || whole.size() > 3 || whole.front() == '0') return whole;
  std::string_view first_mark;
  std::size_t last_group = 3;
  for (;;) {
    std::string_view rest = text;
    const std::string_view mark =
        take(rest, {decimal == Decimal::comma ? "." : ",", " ", "\u00A0", "\u202F", "'", "’"});
    const std::string_view group = take_digits(rest);
    if (mark.empty() || group.empty()) break;
    if (first_mark.empty()) first_mark = mark;
    if (mark != first_mark || (group.size() != 3 && (group.size() != 2 || mark != ","))) return std::nullopt;
    whole += group;
    last_group = group.size();
    text = rest;
  }
  return last_group == 3 ? std::optional(whole) : std::nullopt;
}

/// A short number with a decimal comma and nothing else.
std::optional<double> parse_with_comma(std::string_view cell) {
  std::array<char, 32> swapped;  // written before it is read
  if (cell.size() > swapped.size()) return std::nullopt;
  std::ranges::transform(cell, swapped.begin(),
                         [](char letter) { return letter == ',' ? '.' : (letter == '.' ? ',' : letter); });
  return parse_number({swapped.data(), cell.size()});
}

}  // namespace

bool is_gap_word(std::string_view cell) {
  constexpr std::array<std::string_view, 24> words{
      "",  "na", "n/a", "n.a.", "#n/a", "<na>", "nan",     "nat", "null",    "(null)",  "nil",   "none",
      "?", "-",  "--",  "–",    "—",    ".",    "missing", "\\n", "#div/0!", "#value!", "#num!", "#null!"};
  return cell.size() <= 7 && std::ranges::any_of(words, [&](std::string_view word) { return spells(cell, word); });
}

std::optional<double> parse_cell(std::string_view cell) {
  if (const auto number = parse_number(cell)) return std::isfinite(*number) ? *number : gap;
  if (spells(cell, "true")) return 1;
  if (spells(cell, "false")) return 0;
  return is_gap_word(cell) ? std::optional(gap) : std::nullopt;
}

std::optional<double> parse_formatted(std::string_view cell, Decimal decimal) {
  const bool bracketed = cell.size() > 2 && cell.front() == '(' && cell.back() == ')';
  std::string_view rest = bracketed ? cell.substr(1, cell.size() - 2) : cell;
  std::string_view sign = take(rest, {"-", "+", "−"});
  const bool has_currency = take_currency(rest);
  if (has_currency) skip_space(rest);
  if (sign.empty()) sign = take(rest, {"-", "−"});

  std::optional<std::string> plain = take_whole_part(rest, decimal);
  if (!plain) return std::nullopt;
  if (!take(rest, {decimal == Decimal::comma ? "," : "."}).empty()) plain->append(".").append(take_digits(rest));
  if (!take(rest, {"e", "E"}).empty()) {
    plain->append("e").append(take(rest, {"-", "+"}));
    plain->append(take_digits(rest));
  }
  skip_space(rest);
  if (!has_currency && !take_currency(rest)) take(rest, {"%", "％"});
  const std::optional<double> number =
      rest.empty() && (sign.empty() || !bracketed) ? parse_number(*plain) : std::nullopt;
  if (!number) return std::nullopt;
  if (!std::isfinite(*number)) return gap;
  return bracketed || (!sign.empty() && sign != "+") ? -*number : *number;
}

bool looks_like_number(std::string_view cell) {
  if (parse_cell(cell)) return !is_gap_word(cell);
  return parse_formatted(cell, Decimal::point) || parse_formatted(cell, Decimal::comma);
}

Sentinels::Sentinels(std::vector<std::string> cells) : cells_(std::move(cells)) {
  for (const std::string& cell : cells_) {
    if (const auto number = parse_number(cell)) numbers_.push_back(*number);
  }
}

bool Sentinels::has_text(std::string_view cell) const { return std::ranges::find(cells_, cell) != cells_.end(); }
bool Sentinels::has_number(double number) const { return std::ranges::find(numbers_, number) != numbers_.end(); }

bool Sentinels::has(std::string_view cell) const {
  return has_text(cell) || (!numbers_.empty() && has_number(parse_number(cell).value_or(gap)));
}

void DecimalEvidence::observe(std::string_view cell) {
  const std::size_t mark = cell.find_first_of(".,");
  if (const std::optional<double> plain = parse_cell(cell)) {
    const bool may_be_thousands = cell.size() - mark == 4 && std::abs(*plain) >= 1 && std::abs(*plain) < 1000;
    if (mark == std::string_view::npos) hundreds = hundreds || (std::abs(*plain) >= 100 && std::abs(*plain) < 1000);
    if (mark == std::string_view::npos || std::isnan(*plain)) return;
    doubtful_points = doubtful_points || may_be_thousands;
    points += may_be_thousands ? 0 : 1;
    return;
  }
  const std::optional<double> with_point = parse_formatted(cell, Decimal::point);
  const std::optional<double> with_comma = parse_formatted(cell, Decimal::comma);
  if (!with_point && !with_comma) {
    ++words;
  } else if (!with_point || !with_comma) {
    ++(with_point ? points : commas);
  } else if (mark != std::string_view::npos) {
    (cell[mark] == '.' ? doubtful_points : doubtful_commas) = true;
  } else {
    hundreds = hundreds || (std::abs(*with_point) >= 100 && std::abs(*with_point) < 1000);
  }
}

Decimal DecimalEvidence::verdict() const {
  if (points + commas == 0) return Decimal::infer;
  return commas > points ? Decimal::comma : Decimal::point;
}

Decimal common_decimal(std::span<const DecimalEvidence> columns) {
  DecimalEvidence all;
  for (const DecimalEvidence& column : columns) {
    if (column.words >= column.points + column.commas) continue;
    ++(column.verdict() == Decimal::comma ? all.commas : all.points);
  }
  return all.points > 0 && all.commas > 0 ? Decimal::infer : all.verdict();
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

std::optional<double> NumberReader::read(std::string_view cell) {
  // Nearly every cell of a large table takes this way.
  if (const auto plain = decimal_ == Decimal::comma ? parse_with_comma(cell) : parse_number(cell);
      plain && std::isfinite(*plain)) {
    if (decimal_ == Decimal::infer && cell.find('.') != std::string_view::npos) decimal_ = Decimal::point;
    return !sentinels_.empty() && (sentinels_.has_number(*plain) || sentinels_.has_text(cell)) ? gap : *plain;
  }
  if (sentinels_.has_text(cell)) return gap;
  const std::optional<double> number = parse(cell);
  return number && sentinels_.has_number(*number) ? gap : number;
}

std::string NumberReader::fault(std::string_view cell, std::string_view remedy) const {
  if (!looks_like_number(cell)) return fmt::format("holds numbers, but this cell is {}; {}", in_quotes(cell), remedy);
  if (decimal_ == Decimal::infer) {
    return fmt::format("has {}, whose comma could mark thousands or a fraction; set data.decimal to point or comma",
                       in_quotes(cell));
  }
  return fmt::format("is read with a decimal {}, but this cell is {}; correct it, or set data.decimal",
                     decimal_ == Decimal::comma ? "comma" : "point", in_quotes(cell));
}

}  // namespace adanet
