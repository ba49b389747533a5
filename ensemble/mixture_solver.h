#pragma once

#include <vector>
#include "ensemble/mixing_loss.h"

namespace adanet {

/// Added to the loss: Σ l1[j]·|w[j]| + ½·ridge·Σ w[j]² + ½·bias_ridge·Σ b[k]².
struct WeightPenalty {
  std::vector<double> l1;
  double ridge = 0;
  double bias_ridge = 0;
  bool nonnegative = true;
};

struct Solution {
  Coefficients coefficients;
  double objective = 0;
  /// By how much that is lower than at the start.
  double fall = 0;
};

/// Minimises loss plus penalty by proximal Newton steps, so a weight that is not worth its penalty ends at exactly
/// zero. `start` must be feasible; it has a bias if the result should. Past the deadline it takes only one step.
Solution solve_block(const MixingLoss& loss, const WeightPenalty& penalty, Coefficients start, int most_steps,
                     Deadline deadline);

}  // namespace adanet
