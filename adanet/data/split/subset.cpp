#include "adanet/data/split/subset.h"

namespace adanet {
namespace {

template <class T>
std::vector<T> at_rows(const std::vector<T>& values, std::span<const Row> rows) {
  std::vector<T> gathered;
  for (std::size_t i = 0; i < rows.size() && !values.empty(); ++i) gathered.push_back(values[rows[i]]);
  return gathered;
}

}  // namespace

Dataset subset_without_features(const Dataset& data, std::span<const Row> rows) {
  return {.labels = gather_rows(data.labels, rows),
          .weights = at_rows(data.weights, rows),
          .groups = at_rows(data.groups, rows),
          .times = at_rows(data.times, rows)};
}

Dataset subset(const Dataset& data, std::span<const Row> rows) {
  Dataset part = subset_without_features(data, rows);
  part.features = gather_rows(data.features, rows);
  return part;
}

Dataset with_features(const Dataset& data, Matrix features) {
  return {std::move(features), data.labels.alias(), data.weights, data.groups, data.groups_are_copies, data.times};
}

std::vector<Row> other_rows(std::span<const Row> listed, std::size_t table_rows) {
  std::vector<bool> is_listed(table_rows);
  for (const Row row : listed) is_listed.at(row) = true;
  std::vector<Row> others;
  others.reserve(table_rows);
  for (Row row = 0; row < table_rows; ++row) {
    if (!is_listed[row]) others.push_back(row);
  }
  return others;
}

Fold fold_in_order(std::size_t training_rows, std::size_t heldout_rows) {
  return {row_range(0, training_rows), row_range(training_rows, training_rows + heldout_rows)};
}

}  // namespace adanet
