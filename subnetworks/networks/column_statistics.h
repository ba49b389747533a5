#pragma once

#include <vector>

#include "subnetworks/builder.h"

namespace adanet {

/// Of a numeric column's values, gaps aside. All zero if it has none.
struct ColumnStatistics {
  double mean = 0;
  double deviation = 0;
  double median = 0;
  double interquartile_range = 0;
  double range = 0;
};

/// For each feature, on the fold's training rows. They are computed once and shared by all candidates.
const std::vector<ColumnStatistics>& column_statistics(const BuildContext& context);

}  // namespace adanet
