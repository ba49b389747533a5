#include "adanet/data/cells/numbers.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <span>

#include "adanet/data/cells/scanning.h"
#include "adanet/text/text.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

using namespace scanning;

constexpr std::array<std::string_view, 16> currencies{"US$", "R$", "$", "€", "£", "¥", "￥", "₹",
                                                      "₩",   "₽",  "₺", "₪", "₫", "₱", "฿",  "¢"};

/// With the spaces round it, by which spreadsheets align it.
bool take_currency(std::string_view& text) {
  std::string_view rest = text;
  skip_spaces(rest);
  if (take(rest, currencies).empty()) return false;
  skip_spaces(rest);
  text = rest;
  return true;
}

/// Takes digits and their thousands separators, and gives the digits. Groups before the last may have two, as in
/// India.
std::optional<std::string> take_whole_part(std::string_view& text, Decimal decimal) {
  std::string whole(take_digits(text));
  if (whole.empty() || whole.size() > 3 || whole.front() == '0') return whole;
  std::string_view first_separator;
  std::size_t last_group = 3;
  for (;;) {
    std::string_view rest = text;
    const std::string_view separator =
        take(rest, {decimal == Decimal::comma ? "." : ",", " ", "\u00A0", "\u202F", "'", "’"});
    const std::string_view group = take_digits(rest);
    if (separator.empty() || group.empty()) break;
    if (first_separator.empty()) first_separator = separator;
    if (separator != first_separator || (group.size() != 3 && (group.size() != 2 || separator != ",")))
      return std::nullopt;
    whole += group;
    last_group = group.size();
    text = rest;
  }
  return last_group == 3 ? std::optional(whole) : std::nullopt;
}

}  // namespace

std::optional<double> parse_cell(std::string_view cell) {
  if (const auto number = parse_number(cell)) return std::isfinite(*number) ? *number : missing_value;
  if (spells(cell, "true")) return 1;
  if (spells(cell, "false")) return 0;
  return is_missing_word(cell) ? std::optional(missing_value) : std::nullopt;
}

std::optional<double> parse_formatted(std::string_view cell, Decimal decimal) {
  std::string_view rest = cell;
  bool has_currency = take_currency(rest);
  const bool bracketed = rest.ends_with(')') && !take(rest, {"("}).empty();
  if (bracketed) rest.remove_suffix(1);
  std::string_view sign = take(rest, {"-", "+", "−"});
  has_currency = has_currency || take_currency(rest);
  if (sign.empty()) sign = take(rest, {"-", "−"});
  if (has_currency && rest.empty() && sign == "-" && !bracketed) return 0;  // as the accounting format writes zero

  std::optional<std::string> plain = take_whole_part(rest, decimal);
  if (!plain) return std::nullopt;
  if (!take(rest, {decimal == Decimal::comma ? "," : "."}).empty()) plain->append(".").append(take_digits(rest));
  if (!take(rest, {"e", "E"}).empty()) {
    plain->append("e").append(take(rest, {"-", "+"}));
    plain->append(take_digits(rest));
  }
  if (sign.empty() && rest == "-") sign = take(rest, {"-"});  // as SAP writes it
  skip_spaces(rest);
  if (!has_currency && !take_currency(rest)) take(rest, {"%", "％"});
  const std::optional<double> number =
      rest.empty() && (sign.empty() || !bracketed) ? parse_number(*plain) : std::nullopt;
  if (!number) return std::nullopt;
  if (!std::isfinite(*number)) return missing_value;
  return bracketed || (!sign.empty() && sign != "+") ? -*number : *number;
}

bool looks_like_number(std::string_view cell) {
  if (parse_cell(cell)) return !is_missing_word(cell);
  return parse_formatted(cell, Decimal::point) || parse_formatted(cell, Decimal::comma);
}

std::string_view unit_of(std::string_view cell) {
  if (cell.find_first_not_of("0123456789.,- ") == std::string_view::npos) return {};
  const auto is_there = [&](std::string_view sign) { return cell.find(sign) != std::string_view::npos; };
  if (is_there("%") || is_there("％")) return "%";
  const auto* const currency = std::ranges::find_if(currencies, is_there);
  return currency == currencies.end() ? std::string_view() : *currency;
}

Sentinels::Sentinels(std::vector<std::string> cells) : cells_(std::move(cells)) {
  for (const std::string& cell : cells_) {
    if (const auto number = parse_number(cell)) numbers_.push_back(*number);
  }
}

void Sentinels::add_float32_forms() {
  for (const double number : std::vector(numbers_)) {
    if (std::abs(number) <= std::numeric_limits<float>::max()) numbers_.push_back(static_cast<float>(number));
  }
}

bool Sentinels::has_text(std::string_view cell) const { return std::ranges::find(cells_, cell) != cells_.end(); }
bool Sentinels::has_number(double number) const { return std::ranges::find(numbers_, number) != numbers_.end(); }

bool Sentinels::has(std::string_view cell) const {
  return has_text(cell) || (!numbers_.empty() && has_number(parse_number(cell).value_or(missing_value)));
}

}  // namespace adanet
