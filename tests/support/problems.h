#pragma once

#include <string>

#include "subnetworks/problem.h"

namespace adanet::testing {

/// y = x₀ + x₁ + 0.1 · noise, with three standard normal features and a target that is not rescaled. One fold means a
/// holdout of a quarter, and none means no validation.
Problem sum_problem(std::size_t rows, std::size_t folds);

/// A table with the features `a`, `b` (which has missing values) and `colour`, and three targets that depend on them:
/// `amount`, `flag` and `kind`. `coin` is a target that nothing predicts. Only `target` is written.
std::string sample_csv(const std::string& target, std::size_t rows, std::uint64_t seed = 0);

}  // namespace adanet::testing
