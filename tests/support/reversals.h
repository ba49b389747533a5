#pragma once

#include <algorithm>
#include <cmath>
#include <limits>

#include "adanet/data/schema.h"
#include "adanet/graph/execution/predict.h"

namespace adanet::testing {

/// Rows that mix the cells of `real` ones, with some numbers missing and some far outside their range.
inline Matrix strange_rows(const Schema& schema, ConstView real, std::size_t count, Random& random) {
  Matrix rows(count, real.columns);
  for (std::size_t i = 0; i < rows.flat().size(); ++i) {
    const std::size_t column = i % real.columns;
    float& cell = rows.flat()[i] = real(random.below(real.rows), column);
    if (schema.features[column].type != ColumnType::numeric) continue;
    if (random.below(10) == 0) cell = static_cast<float>(random.normal() * std::pow(10, random.uniform(0, 6)));
    if (random.below(20) == 0) cell = std::numeric_limits<float>::quiet_NaN();
  }
  return rows;
}

/// The most that any of a node's numbers goes the wrong way as a monotone column of a strange row is raised. For
/// numbers above 1, it is a share of their size.
inline double worst_reversal(const Graph& graph, NodeId node, const Schema& schema, ConstView real) {
  Random random(11);
  double worst = 0;
  for (std::size_t column = 0; column < real.columns; ++column) {
    if (!schema.features[column].monotone) continue;
    Matrix worse = strange_rows(schema, real, 1000, random);
    Matrix better = worse;
    const Matrix others = strange_rows(schema, real, worse.rows(), random);
    for (std::size_t row = 0; row < worse.rows(); ++row) {
      float& low = worse(row, column);
      float& high = better(row, column);
      high = row % 2 == 0 ? others(row, column) : low + static_cast<float>(0.2 * random.normal());
      if (std::isnan(low) || std::isnan(high)) low = high = 0;
      if ((low > high) == (schema.features[column].monotone == Trend::increasing)) std::swap(low, high);
    }
    const Matrix lower = predict(graph, node, worse);
    const Matrix higher = predict(graph, node, better);
    for (std::size_t i = 0; i < lower.flat().size(); ++i) {
      const double fall = lower.flat()[i] - higher.flat()[i];
      worst = std::max(worst, fall / std::max(1.F, std::abs(lower.flat()[i])));
    }
  }
  return worst;
}

/// What float32 sums may be out by.
inline constexpr double rounding_reversal = 2e-5;

}  // namespace adanet::testing
