#include "adanet/data/row_keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "adanet/base/error.h"
#include "adanet/base/text.h"
#include "adanet/data/iso_time.h"

namespace adanet {
namespace {

[[noreturn]] void refuse(const Table& table, std::size_t row, const std::string& column, std::string_view fault) {
  throw InputError(
      fmt::format("{}:{}: column {} splits the rows, but {}", table.file, table.lines[row], in_quotes(column), fault));
}

}  // namespace

std::vector<std::uint32_t> group_numbers(std::span<const Table> tables, const std::string& column) {
  std::unordered_map<std::string_view, std::uint32_t> known;
  std::vector<std::uint32_t> numbers;
  for (const Table& table : tables) {
    const Column& cells = table.column(column);
    for (std::size_t row = 0; row < table.rows(); ++row) {
      if (cells.text(row).empty()) refuse(table, row, column, "this cell is empty; give every row a value");
      numbers.push_back(known.try_emplace(cells.text(row), static_cast<std::uint32_t>(known.size())).first->second);
    }
  }
  return numbers;
}

std::vector<std::uint32_t> time_ranks(std::span<const Table> tables, const std::string& column) {
  const Column& first = tables.front().column(column);
  const bool has_dates = first.is_spelt() && parse_iso_time(first.text(0)).has_value();
  const auto time_of = [&](const Column& cells, std::size_t row) -> std::optional<double> {
    if (!cells.is_spelt()) return has_dates ? std::nullopt : std::optional(cells.numbers[row]);
    return has_dates ? parse_iso_time(cells.text(row)) : parse_cell(cells.text(row));
  };
  std::vector<double> times;
  for (const Table& table : tables) {
    const Column& cells = table.column(column);
    for (std::size_t row = 0; row < table.rows(); ++row) {
      times.push_back(time_of(cells, row).value_or(std::numeric_limits<double>::quiet_NaN()));
      if (std::isnan(times.back())) {
        refuse(table, row, column, "this cell gives no time; write all as numbers, or all as dates like 2024-03-31");
      }
    }
  }
  std::vector<double> sorted = times;
  std::ranges::sort(sorted);
  std::vector<std::uint32_t> ranks(times.size());
  std::ranges::transform(times, ranks.begin(), [&](double time) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(sorted, time) - sorted.begin());
  });
  return ranks;
}

}  // namespace adanet
