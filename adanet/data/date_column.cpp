#include "adanet/data/date_column.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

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
  return read_rows(
      table, column, [order](std::string_view cell) { return read_date(cell, order); },
      [order](std::string_view cell) { return date_fault(cell, order); });
}

std::vector<double> read_clocks(const Table& table, const Column& column) {
  return read_rows(table, column, parse_clock, [](std::string_view cell) {
    return fmt::format("holds times of day, but this cell is {}; correct it or leave it empty", in_quotes(cell));
  });
}

}  // namespace adanet
