#include "adanet/data/date_column.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <set>

#include "adanet/base/text.h"
#include "adanet/data/dates.h"

namespace adanet {
namespace {

constexpr double gap = std::numeric_limits<double>::quiet_NaN();

DateOrder order_shown_by(const Column& column) {
  std::size_t day_first = 0;
  std::size_t month_first = 0;
  std::size_t others = 0;
  for (const std::string& cell : column.spellings) {
    const DateReadings date = parse_date(cell);
    if (!date.is_date() && ++others > 20) return DateOrder::infer;
    day_first += date.day_first && !date.month_first ? 1 : 0;
    month_first += date.month_first && !date.day_first ? 1 : 0;
  }
  if (day_first + month_first == 0) return DateOrder::infer;
  return day_first >= month_first ? DateOrder::day_first : DateOrder::month_first;
}

/// Whether it starts with a number of two digits and ends its date with another, as 24-03-31 does.
bool may_start_with_year(std::string_view cell) {
  const auto is_digit = [&](std::size_t at) { return at < cell.size() && cell[at] >= '0' && cell[at] <= '9'; };
  return is_digit(0) && is_digit(1) && !is_digit(2) && is_digit(6) && is_digit(7) && !is_digit(8);
}

// Read as day, month and year, such dates have "years" that run from 1 to about 31, and few different "days".
bool has_years_first(std::span<const double> days) {
  std::set<int> years;
  std::set<unsigned> days_of_month;
  for (const double day : days) {
    if (std::isnan(day)) continue;
    const std::chrono::year_month_day date{std::chrono::sys_days(std::chrono::days(static_cast<int>(std::floor(day))))};
    const int year = static_cast<int>(date.year());
    if (year < 2001 || year > 2031) return false;
    years.insert(year);
    days_of_month.insert(static_cast<unsigned>(date.day()));
  }
  return years.size() >= 10 && years.size() > days_of_month.size() && *years.rbegin() >= 2028;
}

template <class Read, class Fault>
std::vector<double> read_rows(const Table& table, const Column& column, const Read& read, const Fault& fault) {
  std::vector<std::optional<double>> parsed;
  parsed.reserve(column.spellings.size());
  for (const std::string& cell : column.spellings) parsed.push_back(table.is_gap(cell) ? gap : read(cell));
  std::vector<double> values(table.rows());
  for (std::size_t row = 0; row < values.size(); ++row) {
    const std::optional<double>& value = parsed[column.codes[row]];
    if (!value) table.refuse(column, row, fault(column.text(row)));
    values[row] = *value;
  }
  return values;
}

}  // namespace

DateOrder date_order_of(const Table& table, const Column& column) {
  if (table.date_order != DateOrder::infer) return table.date_order;
  if (const DateOrder own = order_shown_by(column); own != DateOrder::infer) return own;
  const auto doubtful = [](const std::string& cell) {
    return parse_date(cell).is_date() && !read_date(cell, DateOrder::infer);
  };
  if (std::ranges::none_of(column.spellings, doubtful)) return DateOrder::infer;
  DateOrder common = DateOrder::infer;
  for (const Column& other : table.columns) {
    const DateOrder order = order_shown_by(other);
    if (order == DateOrder::infer) continue;
    if (common != DateOrder::infer && common != order) return DateOrder::infer;
    common = order;
  }
  return common;
}

std::optional<double> read_date(std::string_view cell, DateOrder order) {
  if (is_gap_word(cell)) return gap;
  const auto [day_first, month_first] = parse_date(cell);
  if (order == DateOrder::infer && day_first && month_first && day_first != month_first) return std::nullopt;
  const bool by_month = order == DateOrder::month_first || (order == DateOrder::infer && !day_first);
  const std::optional<double> seconds = by_month ? month_first : day_first;
  return seconds ? std::optional(*seconds / 86400) : std::nullopt;
}

std::string date_fault(std::string_view cell, DateOrder order) {
  if (!parse_date(cell).is_date()) {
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

std::vector<double> read_days(const Table& table, const Column& column, DateOrder order) {
  std::vector<double> days = read_rows(
      table, column, [order](std::string_view cell) { return read_date(cell, order); },
      [order](std::string_view cell) { return date_fault(cell, order); });
  const auto has_short_year = [&](const std::string& cell) { return may_start_with_year(cell) || table.is_gap(cell); };
  if (table.date_order == DateOrder::infer && std::ranges::all_of(column.spellings, has_short_year) &&
      has_years_first(days)) {
    const auto row = static_cast<std::size_t>(std::ranges::find_if(days, [](double day) { return !std::isnan(day); }) -
                                              days.begin());
    table.refuse(column, row,
                 fmt::format("has dates like {}, which seem to start with the year; give years four digits, or set "
                             "data.date_order if they come last",
                             in_quotes(column.text(row))));
  }
  return days;
}

std::vector<double> read_clocks(const Table& table, const Column& column) {
  return read_rows(table, column, parse_clock, [](std::string_view cell) {
    return fmt::format("holds times of day, but this cell is {}; correct it or leave it empty", in_quotes(cell));
  });
}

}  // namespace adanet
