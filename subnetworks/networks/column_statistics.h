#pragma once

#include <array>
#include <vector>

#include "subnetworks/builder.h"

namespace adanet {

/// Of a numeric column's values, missing values aside. All zero if it has none.
struct ColumnStatistics {
  static constexpr std::size_t knots = 21;

  /// These three are winsorised: a value far outside the bulk counts as if it lay only somewhat outside.
  double mean = 0;
  double deviation = 0;
  double range = 0;
  double median = 0;
  double interquartile_range = 0;
  /// Some of the values, rising, and where each would lie if the column were normally distributed.
  std::array<float, knots> quantiles{};
  std::array<float, knots> normal_scores{};
};

/// For each feature, on the fold's training rows. They are computed once and shared by all candidates.
const std::vector<ColumnStatistics>& column_statistics(const BuildContext& context);

}  // namespace adanet
