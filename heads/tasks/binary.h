#pragma once

#include "heads/head.h"

namespace adanet {

/// Sigmoid cross-entropy on one logit: the log odds of the positive class.
class BinaryHead final : public Head {
 public:
  std::size_t logits_dimension() const override { return 1; }
  double total_loss(const Examples& examples, const Derivatives& derivatives) const override;
  std::vector<float> constant_logits(ConstView labels, std::span<const float> weights) const override;
  std::vector<Link> links() const override { return {Link::log_odds}; }
  Value predictions(Value logits) const override;

 private:
  void add_task_metrics(MetricSet& metrics) const override;
};

}  // namespace adanet
