#pragma once

#include <vector>

namespace adanet {

/// A small convex problem: minimise ½·xᵀ·quadratic·x + linear·x + Σ penalties[i]·|x[i]|.
struct Lasso {
  /// Symmetric and positive definite, row after row.
  std::vector<double> quadratic;
  std::vector<double> linear;
  std::vector<double> penalties;
  std::vector<bool> nonnegative;
};

/// The minimum, with exact zeros. `x` is a feasible point to start from.
std::vector<double> solve(const Lasso& problem, std::vector<double> x);

}  // namespace adanet
