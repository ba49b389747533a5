#pragma once

#include "ensemble/mixing_loss.h"

namespace adanet {

/// Added to the loss: Σ l1[j]·|w[j]| + ½·ridge·Σ w[j]². The bias is free.
struct WeightPenalty {
  std::vector<double> l1;
  double ridge = 0;
  bool nonnegative = true;
};

/// Minimises loss plus penalty by proximal Newton steps, so a weight that is not worth its penalty ends at exactly
/// zero. `start` must be feasible; it has a bias if the result should.
Mixture solve_mixture(const MixingLoss& loss, const WeightPenalty& penalty, Mixture start);

}  // namespace adanet
