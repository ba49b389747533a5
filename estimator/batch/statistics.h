#pragma once

// Inference from scores on overlapping splits.

#include <span>
#include <vector>

namespace adanet {

/// A mean, its 95% interval, and the chance of one as far from 0 if the truth were 0. NaN where too little is known.
struct Estimate {
  double mean = 0;
  double low = 0;
  double high = 0;
  double p_value = 1;
};

/// From a value for each split. Splits share training rows, so their values agree more than independent ones would, and
/// the variance of their mean is not s² / n but s² · (1 / n + test_share): Nadeau and Bengio (2003).
Estimate estimate_mean(std::span<const double> values, double test_share);

/// Raises p-values for having been found together, by Holm's method. NaN stays, and does not count.
void adjust_for_multiple_tests(std::span<double> p_values);

/// From 1 for the lowest. Equal values share the mean of their ranks.
std::vector<double> ranks_of(std::span<const double> values);

}  // namespace adanet
