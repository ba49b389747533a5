#pragma once

#include <span>
#include <vector>

#include "adanet/base/clock.h"
#include "adanet/base/matrix.h"

namespace adanet {

/// One respect in which rows differ.
struct Trait {
  /// For each row. Missing numbers are NaN.
  std::vector<double> values;
  bool is_category = false;
  /// What a difference of one standard deviation, or another category, adds to the distance between two rows.
  double weight = 1;
};

/// `count` rows that together are distributed as all of them are, far more closely than a random sample is. They
/// minimise the energy distance to the whole. A row that stands for many may be listed more than once.
std::vector<Row> choose_representatives(std::span<const Trait> traits, std::span<const double> shares,
                                        std::size_t count, Deadline deadline = {});

}  // namespace adanet
