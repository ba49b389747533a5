#include "adanet/data/cells/durations.h"

#include <algorithm>

#include "adanet/data/cells/scanning.h"
#include "adanet/data/cells/units.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

using namespace scanning;

Amount seconds_amount(double seconds, Amount::Form form = Amount::Form::duration) { return {seconds, "s", form}; }

/// Takes digits, and any fraction after a point or a comma.
std::optional<double> take_decimal(std::string_view& text) {
  std::string number(take_digits(text));
  if (!number.empty() && !take(text, {".", ","}).empty()) number.append(".").append(take_digits(text));
  return parse_number(number);
}

std::optional<Amount> parse_colons(std::string_view text) {
  const auto colons = std::ranges::count(text, ':');
  std::optional<double> total = parse_number(take_digits(text));
  if (!total || colons == 0 || colons > 2) return std::nullopt;
  const bool has_fraction = text.find_first_of(".,") != std::string_view::npos;
  while (!text.empty()) {
    if (take(text, {":"}).empty() || std::min(text.find_first_not_of(digits), text.size()) != 2) return std::nullopt;
    const std::optional<double> part = take_decimal(text);
    if (!part || *part >= 60) return std::nullopt;
    total = 60 * *total + *part;
  }
  return seconds_amount(*total, colons == 1 && !has_fraction ? Amount::Form::one_colon : Amount::Form::duration);
}

/// What follows the P.
std::optional<Amount> parse_iso(std::string_view text) {
  using Designator = std::pair<std::string_view, std::string_view>;
  double seconds = 0;
  const auto add_parts = [&](std::initializer_list<Designator> designators) {
    for (const auto& [letter, unit] : designators) {
      std::string_view rest = text;
      const std::optional<double> number = take_decimal(rest);
      if (!number || take(rest, {letter}).empty()) continue;
      seconds += *number * unit_named(unit)->size;
      text = rest;
    }
  };
  if (text.empty() || text.ends_with('T')) return std::nullopt;
  add_parts({{"Y", "years"}, {"M", "months"}, {"W", "weeks"}, {"D", "days"}});
  if (!take(text, {"T"}).empty()) add_parts({{"H", "h"}, {"M", "min"}, {"S", "s"}});
  return text.empty() ? std::optional(seconds_amount(seconds)) : std::nullopt;
}

}  // namespace

std::optional<Amount> parse_duration(std::string_view text) {
  return take(text, {"P"}).empty() ? parse_colons(text) : parse_iso(text);
}

std::optional<Amount> parse_days_and_time(std::string_view text) {
  const double sign = take(text, {"-"}).empty() ? 1 : -1;
  const std::optional<double> days = parse_number(take_digits(text));
  skip_spaces(text);
  if (!days || take(text, {"days", "day", "d"}).empty()) return std::nullopt;
  take(text, {","});
  skip_spaces(text);
  const double time_sign = take(text, {"+", "-"}) == "-" ? -1 : 1;
  const std::optional<Amount> time = parse_colons(text);
  if (!time) return std::nullopt;
  const double seconds = time->form == Amount::Form::one_colon ? 60 * time->number : time->number;
  return seconds_amount(sign * *days * 86400 + time_sign * seconds);
}

}  // namespace adanet
