#pragma once

#include <limits>
#include <span>
#include <vector>

#include "adanet/base/matrix.h"
#include "adanet/base/random.h"

namespace adanet::testing {

inline constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

inline Matrix random_matrix(std::size_t rows, std::size_t columns, Random& random, double low = -1, double high = 1) {
  Matrix matrix(rows, columns);
  for (float& value : matrix.flat()) value = static_cast<float>(random.uniform(low, high));
  return matrix;
}

/// A column of class positions.
inline Matrix random_classes(std::size_t rows, std::size_t classes, Random& random) {
  Matrix labels(rows, 1);
  for (float& label : labels.flat()) label = static_cast<float>(random.below(classes));
  return labels;
}

inline std::vector<double> doubles(std::span<const float> values) { return {values.begin(), values.end()}; }

}  // namespace adanet::testing
