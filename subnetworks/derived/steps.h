#pragma once

#include <array>
#include <span>

#include "adanet/base/matrix.h"

namespace adanet::derived {

/// A step function of some rows' values, fitted to their gradients. It has a step between each two of its first values,
/// which are a random sample, and one for values that are not finite.
class Steps {
 public:
  /// `values` has at least one entry, and the others at least as many.
  Steps(std::span<const float> values, std::span<const float> gradients, std::span<const float> variances);

  /// A χ² statistic, less what chance would give.
  double gain() const;
  /// Takes the function out of the gradients.
  void explain(std::span<const float> values, std::span<const float> variances, std::span<float> gradients) const;

  static constexpr std::size_t threshold_count = 14;
  /// Over the rows whose values are above each threshold, and then over all rows.
  using Sums = std::array<float, threshold_count + 2>;

 private:
  double mean_of(std::size_t step) const;

  /// Falling. The last is the lowest finite number.
  std::array<float, threshold_count + 1> thresholds_{};
  /// Over each step's rows.
  Sums gradients_{};
  Sums variances_{};
};

}  // namespace adanet::derived
