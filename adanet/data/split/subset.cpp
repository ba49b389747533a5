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

}  // namespace adanet
