#include "adanet/data/cells/date_reading.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/data/cells/dates.h"
#include "adanet/data/cells/durations.h"
#include "adanet/data/cells/missing.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

DateOrder order_for(const DateReadings& date, DateStyle style) {
  return date.is_dotted ? style.dotted_order : style.order;
}

}  // namespace

std::optional<double> read_date(std::string_view cell, DateStyle style, const Notation& notation) {
  if (is_missing_word(cell)) return missing_value;
  const DateReadings date = parse_date(cell, style.last_short_year);
  if (!date.is_date() && is_word_for_missing(cell, notation)) return missing_value;
  const auto& [day_first, month_first, is_dotted, zone] = date;
  const DateOrder order = order_for(date, style);
  if (order == DateOrder::infer && !is_dotted && day_first && month_first && day_first != month_first)
    return std::nullopt;
  const bool by_month = order == DateOrder::month_first || (order == DateOrder::infer && !day_first);
  const std::optional<double> seconds = by_month ? month_first : day_first;
  return seconds ? std::optional(*seconds / 86400) : std::nullopt;
}

std::string date_fault(std::string_view cell, DateStyle style) {
  const DateReadings date = parse_date(cell);
  const DateOrder order = order_for(date, style);
  if (!date.is_date()) {
    return fmt::format("holds dates, but this cell is {}; correct it, or list it in data.missing", in_quotes(cell));
  }
  if (order == DateOrder::infer) {
    return fmt::format(
        "has {}, and no date shows whether the day or the month comes first; set data.date_order to "
        "day_first or month_first",
        in_quotes(cell));
  }
  return fmt::format("is read with the {} first, but this cell is {}; correct it, or set data.date_order",
                     order == DateOrder::day_first ? "day" : "month", in_quotes(cell));
}

// A column of durations passes for times of day until one of them reaches 25:00.
std::optional<double> read_clock(std::string_view cell, const Notation& notation) {
  if (const std::optional<double> seconds = parse_clock(cell)) return seconds;
  if (const std::optional<Amount> duration = parse_duration(cell); duration && !cell.starts_with('P')) {
    return std::ranges::count(cell, ':') == 1 ? 60 * duration->number : duration->number;
  }
  return is_missing_word(cell) || is_word_for_missing(cell, notation) ? std::optional(missing_value) : std::nullopt;
}

std::string clock_fault(std::string_view cell) {
  return fmt::format("holds times of day, but this cell is {}; correct it or leave it empty", in_quotes(cell));
}

}  // namespace adanet
