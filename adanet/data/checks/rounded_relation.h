#pragma once

#include <vector>

namespace adanet {

/// Numbers that have been through float32, less an offset.
struct StoredNumbers {
  std::vector<double> stored;
  double offset = 0;
};

/// Whether one is a straight line in the other, as they are or as logarithms, with errors of just the size that
/// rounding to their last digits makes. A measurement, however good, has others.
bool differ_only_by_rounding(const StoredNumbers& feature, const StoredNumbers& target);

}  // namespace adanet
