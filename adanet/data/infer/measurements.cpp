#include "adanet/data/infer/measurements.h"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "adanet/base/parallel.h"
#include "adanet/data/columns/spread.h"
#include "adanet/data/infer/infer.h"
#include "adanet/data/table/packed_numbers.h"

namespace adanet {
namespace {

/// A shorter table is read whole in no time.
constexpr std::size_t long_table_rows = 100'000;
constexpr std::size_t sample_rows = 4096;

Table evenly_sampled(const Table& table) {
  std::vector<Row> rows(sample_rows);
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = static_cast<Row>(i * table.rows() / rows.size());
  return table.subset(rows);
}

std::optional<Feature> plain_feature(const Table& sample, const Column& column) {
  const auto is_fraction = [](double number) { return number > std::floor(number); };
  if (column.type != Column::Type::number || std::ranges::none_of(column.numbers, is_fraction)) return std::nullopt;
  Notices unused;
  const std::vector<Feature> features = infer_features(sample, column, std::nullopt, unused);
  if (features.size() != 1) return std::nullopt;
  const Feature& feature = features.front();
  const bool is_plain = feature.offset == 0 && feature.magnitude == 1 && feature.notation.unit.empty();
  return is_plain ? std::optional(feature) : std::nullopt;
}

// Block by block, since a source may have its numbers row after row.
void find_missing(const Table& table, std::span<const Column* const> columns,
                  std::span<std::optional<Feature>> features) {
  constexpr std::size_t block_rows = 1024;
  std::vector<std::atomic<bool>> has_missing(columns.size());
  std::vector<bool> is_in_doubt(columns.size());
  for (std::size_t i = 0; i < columns.size(); ++i)
    is_in_doubt[i] = features[i] && (!columns[i]->packed || columns[i]->packed->has_missing());
  parallel_blocks(table.rows(), block_rows, [&](std::size_t first, std::size_t count) {
    std::vector<double> fetched(count);
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (!is_in_doubt[i] || has_missing[i]) continue;
      std::span<const double> numbers = fetched;
      if (columns[i]->deferred) {
        table.fetch(*columns[i], first, fetched);
      } else {
        numbers = std::span(columns[i]->numbers).subspan(first, fetched.size());
      }
      if (count_values(numbers) < numbers.size()) has_missing[i] = true;
    }
  });
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (features[i]) features[i]->has_missing = has_missing[i];
  }
}

}  // namespace

std::vector<std::optional<Feature>> infer_measurements(const Table& table, std::span<const Column* const> columns) {
  std::vector<std::optional<Feature>> features(columns.size());
  if (table.rows() < long_table_rows) return features;
  const Table sample = evenly_sampled(table);
  parallel_for(columns.size(), [&](std::size_t i) {
    features[i] = plain_feature(sample, sample.columns[static_cast<std::size_t>(columns[i] - table.columns.data())]);
  });
  find_missing(table, columns, features);
  return features;
}

}  // namespace adanet
