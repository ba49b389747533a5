#include "adanet/data/columns/date_column.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <set>

#include "adanet/base/parallel.h"
#include "adanet/data/cells/date_reading.h"
#include "adanet/data/cells/dates.h"
#include "adanet/data/cells/durations.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

struct OrderVotes {
  std::size_t day_first = 0;
  std::size_t month_first = 0;

  DateOrder winner() const {
    if (day_first + month_first == 0) return DateOrder::infer;
    return day_first >= month_first ? DateOrder::day_first : DateOrder::month_first;
  }
};

DateStyle style_shown_by(const Column& column) {
  OrderVotes plain;
  OrderVotes dotted;
  std::ptrdiff_t surplus_of_others = 0;
  for (const std::string& cell : column.spellings) {
    const DateReadings date = parse_date(cell);
    surplus_of_others += date.is_date() ? -1 : 1;
    if (surplus_of_others > 20) return {};
    OrderVotes& votes = date.is_dotted ? dotted : plain;
    votes.day_first += date.day_first && !date.month_first ? 1 : 0;
    votes.month_first += date.month_first && !date.day_first ? 1 : 0;
  }
  return {plain.winner(), dotted.winner()};
}

DateOrder common_order(const Table& table) {
  DateOrder common = DateOrder::infer;
  for (const Column& column : table.columns) {
    const DateOrder order = style_shown_by(column).order;
    if (order == DateOrder::infer) continue;
    if (common != DateOrder::infer && common != order) return DateOrder::infer;
    common = order;
  }
  return common;
}

/// Whether it starts with a number of two digits and ends its date with another, as 24-03-31 does.
bool may_start_with_year(std::string_view cell) {
  const auto is_digit = [&](std::size_t at) { return at < cell.size() && cell[at] >= '0' && cell[at] <= '9'; };
  return is_digit(0) && is_digit(1) && !is_digit(2) && is_digit(6) && is_digit(7) && !is_digit(8);
}

std::chrono::year_month_day calendar_date(double days) {
  return std::chrono::sys_days(std::chrono::days(static_cast<int>(std::floor(days))));
}

// Read as day, month and year, such dates have "years" that run from 1 to about 31, and few different "days".
bool has_years_first(std::span<const double> days) {
  std::set<int> years;
  std::set<unsigned> days_of_month;
  for (const double day : days) {
    if (std::isnan(day)) continue;
    const std::chrono::year_month_day date = calendar_date(day);
    const int year = static_cast<int>(date.year());
    if (year < 2001 || year > 2031) return false;
    years.insert(year);
    days_of_month.insert(static_cast<unsigned>(date.day()));
  }
  return years.size() >= 10 && years.size() > days_of_month.size() && *years.rbegin() >= 2028;
}

std::chrono::year_month_day calendar_date(const DateReadings& date) {
  return calendar_date(date.day_first.value_or(date.month_first.value_or(0)) / 86400);
}

/// The years that the column writes with two digits, in order.
std::vector<int> short_years_in(const Column& column) {
  std::set<int> years;
  for (const std::string& cell : column.spellings) {
    const DateReadings date = parse_date(cell, 2099);
    const std::chrono::year year = calendar_date(date).year();
    if (date.is_date() && year == calendar_date(parse_date(cell, 1999)).year()) return {};  // it has all four
    if (date.is_date()) years.insert(static_cast<int>(year) % 100);
  }
  return {years.begin(), years.end()};
}

template <class Read, class Fault>
std::vector<double> read_rows(const Table& table, const Column& column, const Read& read, const Fault& fault) {
  std::vector<std::optional<double>> parsed(column.spellings.size());
  constexpr std::size_t block_cells = 1024;
  parallel_blocks(parsed.size(), block_cells, [&](std::size_t first, std::size_t count) {
    for (std::size_t code = first; code < first + count; ++code) {
      const std::string& cell = column.spellings[code];
      parsed[code] = table.is_missing(cell) ? missing_value : read(cell);
    }
  });
  std::vector<double> values(table.rows());
  for (std::size_t row = 0; row < values.size(); ++row) {
    const std::optional<double>& value = parsed[column.codes[row]];
    if (!value) table.refuse(column, row, fault(column.text(row)));
    values[row] = *value;
  }
  return values;
}

}  // namespace

DateStyle date_style_of(const Table& table, const Column& column) {
  if (table.date_order != DateOrder::infer) {
    const auto is_dotted = [](const std::string& cell) { return parse_date(cell).is_dotted; };
    return {table.date_order, std::ranges::any_of(column.spellings, is_dotted) ? table.date_order : DateOrder::infer};
  }
  DateStyle style = style_shown_by(column);
  const auto is_in_doubt = [&](const std::string& cell) { return !read_date(cell, {}) && parse_date(cell).is_date(); };
  if (style.order == DateOrder::infer && std::ranges::any_of(column.spellings, is_in_doubt)) {
    style.order = common_order(table);
  }
  return style;
}

std::optional<int> last_short_year_of(const Column& column) {
  const std::vector<int> years = short_years_in(column);
  if (std::ranges::none_of(years, [](int year) { return year >= 40 && year <= 68; })) return std::nullopt;
  // The run starts after the longest stretch of years that never occur.
  const auto unused_before = [&](std::size_t i) { return years[i] - (i == 0 ? years.back() - 100 : years[i - 1]); };
  std::size_t first = 0;
  for (std::size_t i = 1; i < years.size(); ++i) first = unused_before(i) > unused_before(first) ? i : first;
  const int middle = years[first] + (100 - unused_before(first)) / 2;
  // New rows are likelier to be later than earlier.
  return (middle < 50 ? 2000 : 1900) + years[first] + 99 - unused_before(first) / 4;
}

bool may_lack_years(const Column& column) {
  std::set<int> numbers;
  std::set<std::chrono::month> months;
  for (const std::string& cell : column.spellings) {
    const DateReadings date = parse_date(cell);
    if (!date.is_date()) continue;
    const int number = static_cast<int>(calendar_date(date).year()) % 100;
    if (number == 0 || number > 31 || !is_partial_date(cell)) return false;
    numbers.insert(number);
    months.insert(calendar_date(date).month());
  }
  // The days of several months run through most of a month.
  return months.size() < 3 || *numbers.rbegin() - *numbers.begin() >= 25;
}

Zones zones_of(const Column& column) {
  Zones zones = column.zones;
  for (const std::string& cell : column.spellings) {
    zones = std::max(zones, parse_date(cell).zone);
    if (zones == Zones::offsets) break;
  }
  return zones;
}

std::optional<std::string> zone_notice(const Table& table, const Column& column, Zones trained) {
  const auto is_missing = [&](const std::string& cell) { return table.is_missing(cell); };
  if (trained == Zones::utc || (column.is_spelt() && std::ranges::all_of(column.spellings, is_missing)))
    return std::nullopt;
  const Zones zones = zones_of(column);
  if (trained == Zones::offsets && zones == Zones::none) {
    return fmt::format("column {} had time zones in training, but has none here, so its times are read as UTC",
                       in_quotes(column.name));
  }
  if (trained == Zones::none && zones == Zones::offsets) {
    return fmt::format("column {} had no time zones in training, but has them here, so its times are moved to UTC",
                       in_quotes(column.name));
  }
  return std::nullopt;
}

std::vector<double> read_days(const Table& table, const Column& column, DateStyle style, const Notation& notation) {
  if (column.type == Column::Type::timestamp) return column.numbers;
  if (!column.is_spelt()) return table.refuse_values(column, "holds times without a date, where dates are needed");
  std::vector<double> days = read_rows(
      table, column, [&](std::string_view cell) { return read_date(cell, style, notation); },
      [style](std::string_view cell) { return date_fault(cell, style); });
  const auto has_short_year = [&](const std::string& cell) {
    return may_start_with_year(cell) || !parse_date(cell).is_date();
  };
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

std::optional<std::string> century_notice(const Column& column, std::span<const double> days) {
  if (!column.is_spelt()) return std::nullopt;
  for (std::size_t row = 0; row < days.size(); ++row) {
    constexpr double start_of_2040 = 25567;
    if (!(days[row] >= start_of_2040)) continue;  // so that missing values pass too
    const int year = static_cast<int>(calendar_date(days[row]).year());
    const auto is_written = [&](int each) { return column.text(row).find(std::to_string(each)) != std::string::npos; };
    const std::array near_years{year - 1, year, year + 1};  // a zone may move a date over New Year
    if (year > 2068 || std::ranges::any_of(near_years, is_written)) continue;
    return fmt::format("column {} has {}, which is read as in {}; give years four digits if that is the wrong century",
                       in_quotes(column.name), in_quotes(column.text(row)), year);
  }
  return std::nullopt;
}

bool shows_durations(const Column& column) {
  bool has_two_parts = false;
  std::set<double> hours;
  for (const std::string& cell : column.spellings) {
    const std::optional<Amount> duration = parse_duration(cell);
    if (!duration) continue;
    if (!parse_clock(cell)) return true;
    if (duration->form == Amount::Form::one_colon) {
      has_two_parts = true;
    } else {
      hours.insert(std::floor(duration->number / 3600));
    }
  }
  return has_two_parts && !hours.empty() && *hours.begin() >= 1 && *hours.rbegin() <= 2;
}

std::vector<double> read_clocks(const Table& table, const Column& column, const Notation& notation) {
  if (column.type == Column::Type::clock || column.type == Column::Type::duration) return column.numbers;
  if (!column.is_spelt()) return table.refuse_values(column, "holds dates, where times of day are needed");
  return read_rows(table, column, [&](std::string_view cell) { return read_clock(cell, notation); }, clock_fault);
}

}  // namespace adanet
