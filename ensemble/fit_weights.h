#pragma once

#include <vector>
#include "ensemble/ensembler.h"

namespace adanet {

struct MixturePenalty {
  /// For each member, on the magnitude of each value of its weight.
  std::vector<double> l1;
  /// The precision of a Gaussian prior on each weight. That on a bias is a tenth of it.
  double shrinkage = 0;
  bool nonnegative = true;
};

/// The mixture of the same form as `start` that minimises the head's mean loss plus the penalty. The weights have one
/// value for each of the `ranges` of logits, or for matrix weights a column.
///
/// The ranges take turns, each solved with the others held fixed. That ends after one turn unless a softmax ties them.
Mixture fit_weights(const MixingTask& task, const std::vector<LogitRange>& ranges, const MixturePenalty& penalty,
                    Mixture start);

}  // namespace adanet
