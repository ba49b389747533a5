#pragma once

#include <vector>

#include "adanet/graph/graph.h"

namespace adanet {

/// For each column, a row of `table` at each of its rising `knots`, and straight lines between those rows. They are
/// flat beyond the ends, and zero for a missing value. The table has the columns' rows one after another, and a column
/// has from 2 to 256. No gradient reaches x.
Value interpolated_embedding(Value x, Value table, const std::vector<std::vector<float>>& knots);

}  // namespace adanet
