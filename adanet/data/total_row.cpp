#include "adanet/data/total_row.h"

#include <fmt/format.h>

#include <cmath>
#include <span>

#include "adanet/base/text.h"

namespace adanet {
namespace {

bool ends_in_sum(std::span<const double> values) {
  double sum = 0;
  double largest = 0;
  for (const double value : values.first(values.size() - 1)) {
    if (std::isnan(value)) continue;
    sum += value;
    largest = std::max(largest, std::abs(value));
  }
  // The cells may have been rounded after they were summed.
  return std::abs(sum) > 2 * largest && std::abs(values.back() - sum) < 0.01 * std::abs(sum);
}

bool spells_sum(const Table& table, const Column& column) {
  NumberReader reader(column.decimal, table.sentinels);
  if (!reader.read(column.text(table.rows() - 1))) return false;
  std::vector<double> distinct;
  for (const std::string& cell : column.spellings) distinct.push_back(reader.read(cell).value_or(gap_value));
  std::vector<double> values;
  for (const std::uint32_t code : column.codes) values.push_back(distinct[code]);
  return ends_in_sum(values);
}

}  // namespace

std::optional<std::string> find_total_row(const Table& table) {
  for (const Column& column : table.columns) {
    if (!(column.is_spelt() ? spells_sum(table, column) : ends_in_sum(column.numbers))) continue;
    return fmt::format(
        "{}: line {} has the sum of column {}, and is read as any other; remove it if it is a row of totals",
        table.file, table.lines.back(), in_quotes(column.name));
  }
  return std::nullopt;
}

}  // namespace adanet
