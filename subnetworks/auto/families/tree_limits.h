#pragma once

// What boosting and forests have in common.

#include <algorithm>

#include "subnetworks/generator.h"

namespace adanet::automatic {

/// How many leaves each fold of a candidate may have in all.
inline double affordable_leaves(const DataShape& data) {
  constexpr double most_bytes = 25e6;              // in memory, and several times less in the model file
  constexpr std::size_t floats_beside_values = 3;  // the leaf, the split above it and its threshold
  return most_bytes / static_cast<double>(data.folds * sizeof(float) * (floats_beside_values + data.logits_dimension));
}

/// A job has two copies of its bins, and each row's derivatives, sums and place in the lists.
inline double bytes_for_trees(const DataShape& data, int generated_features) {
  const std::size_t columns = data.numeric_columns + 2 * data.categorical_columns + generated_features;
  return static_cast<double>(data.rows * (2 * columns + 20 * data.logits_dimension + 32));
}

/// Each is made from two numbers, and all cost as much as columns.
inline int generated_features_for(const DataShape& data) {
  constexpr std::size_t for_each_number = 3;
  constexpr std::size_t most = 40;
  return data.numeric_columns < 2 ? 0 : static_cast<int>(std::min(for_each_number * data.numeric_columns, most));
}

}  // namespace adanet::automatic
