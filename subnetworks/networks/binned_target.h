#pragma once

#include <optional>
#include <vector>

#include "subnetworks/builder.h"

namespace adanet {

/// A numeric target as a distribution over some of its quantiles. A network that predicts the distribution learns more
/// from each row than its mean alone would teach, and is less swayed by outliers.
class BinnedTarget {
 public:
  /// Unset unless the head has one logit under squared error, and the fold has two different labels.
  static std::optional<BinnedTarget> of(const BuildContext& context, std::size_t bins);

  std::size_t bins() const { return labels_.size(); }
  /// Those of the best distribution that ignores the features.
  const std::vector<float>& constant_scores() const { return constant_scores_; }
  /// The head's logits: the means of the distributions whose scores are along the last axis, which becomes of size 1.
  Value logits(Value scores) const;
  /// The mean cross-entropy of scores [N, members, bins]. A label is shared between the two bins that it lies between.
  Value loss(const BuildContext& context, Value scores) const;

 private:
  /// Rising, and the logits that would predict them.
  std::vector<float> labels_;
  std::vector<float> logits_;
  std::vector<float> constant_scores_;
};

}  // namespace adanet
