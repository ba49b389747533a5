#include "adanet/data/read/row_tally.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "adanet/base/parallel.h"
#include "adanet/data/cells/amounts.h"

namespace adanet {
namespace {

/// Enough to know a row of totals by.
constexpr std::size_t most_tallied_columns = 32;

/// Nothing if most are words.
std::optional<std::vector<double>> spelt_numbers(const Table& table, const Column& column) {
  NumberReader reader(column.writing.decimal, table.sentinels);
  std::vector<double> numbers;
  std::size_t words = 0;
  for (const std::string& cell : column.spellings) {
    std::optional<double> number = reader.read(cell);
    if (const std::optional<Amount> amount = number ? std::nullopt : parse_amount(cell)) number = amount->number;
    numbers.push_back(number.value_or(missing_value));
    if (!number && ++words > 10 && 2 * words > numbers.size()) break;
  }
  return 2 * words > numbers.size() ? std::nullopt : std::optional(std::move(numbers));
}

/// The place of a number's last digit: 1 for 120, and 0.01 for 3.25.
double last_place(double number) {
  double place = 1;
  while (place > 1e-9 && std::abs(std::remainder(number, place)) > 1e-4 * place) place /= 10;
  return place;
}

}  // namespace

NumericColumns::NumericColumns(const Table& table) : table_(table) {
  const std::size_t width = table.columns.size();
  for (std::size_t i = 0; i < width && size() < most_tallied_columns; ++i) {
    const Column& column = table.columns[i % 2 == 0 ? i / 2 : width - 1 - i / 2];  // from both sides inwards
    if (column.type == Column::Type::timestamp) continue;
    if (auto by_code = spelt_numbers(table, column)) columns_.emplace_back(&column, std::move(*by_code));
  }
}

void NumericColumns::read(std::size_t first, std::size_t column, std::span<double> values) const {
  const auto& [source, by_code] = columns_[column];
  if (source->deferred) return table_.fetch(*source, first, values);
  for (std::size_t i = 0; i < values.size(); ++i)
    values[i] = source->is_spelt() ? by_code[source->codes[first + i]] : source->numbers[first + i];
}

double NumericColumns::at(std::size_t row, std::size_t column) const {
  double value = 0;
  read(row, column, {&value, 1});
  return value;
}

void RowTally::Figures::add(const Figures& other) {
  count += other.count;
  sum += other.sum;
  lowest = std::min(lowest, other.lowest);
  highest = std::max(highest, other.highest);
}

void RowTally::Figures::compare(double value, bool with_extremes, Agreement& agreement) const {
  if (std::isnan(value) || count == 0 || (value == 0 && sum == 0)) return;
  const double place = last_place(value);
  const double size = std::abs(sum);
  // The cells may have been rounded after they were summed.
  const bool is_sum = std::abs(value - sum) <= std::min(0.01 * size, place * std::sqrt(count) + 1e-5 * size);
  const bool is_typical =
      std::abs(value - sum / count) <= 0.6 * place || (with_extremes && (value == lowest || value == highest));
  // Among few possible values, any row may be at the mean.
  if (!is_sum && is_typical && (count < 3 || highest - lowest < 30 * place)) return;
  ++agreement.compared;
  if (count >= 20 && lowest >= 0 && value > 2 * highest && value > 0.45 * sum && value < 3 * sum)
    agreement.dwarfs_rows = true;
  if (is_sum || is_typical) ++agreement.agreeing;
  if (!is_sum || count < 5 || size <= 3 * std::max(highest, -lowest)) return;
  agreement.has_large_sum = true;
  if (size >= 100 * place) agreement.has_telling_sum = true;
}

void RowTally::add_rows(std::size_t begin, std::size_t end) {
  rows_ += end - begin;
  constexpr std::size_t block_rows = 1024;
  const std::size_t columns_in_a_task = end - begin > block_rows ? 1 : most_tallied_columns;
  parallel_blocks(columns_.size(), columns_in_a_task, [&](std::size_t first_column, std::size_t count) {
    std::array<double, block_rows> buffer;  // NOLINT(*-member-init): written before it is read
    for (std::size_t column = first_column; column < first_column + count; ++column) {
      Figures figures = columns_[column];
      for (std::size_t row = begin; row < end; row += block_rows) {
        const std::span<double> values = std::span(buffer).first(std::min(block_rows, end - row));
        numbers_->read(row, column, values);
        for (const double value : values) {
          if (!std::isnan(value)) figures.add({1, value, value, value});
        }
      }
      columns_[column] = figures;
    }
  });
}

void RowTally::add(const RowTally& other) {
  rows_ += other.rows_;
  for (std::size_t column = 0; column < columns_.size(); ++column) columns_[column].add(other.columns_[column]);
}

Agreement RowTally::compare(std::size_t row, bool with_extremes) const {
  Agreement agreement{.rows = rows_};
  for (std::size_t column = 0; column < columns_.size(); ++column) {
    // Among missing values, a number that is only repeated is no sum.
    if (rows_ > 1 && columns_[column].count < 2) continue;
    columns_[column].compare(numbers_->at(row, column), with_extremes, agreement);
  }
  return agreement;
}

}  // namespace adanet
