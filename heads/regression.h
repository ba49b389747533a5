#pragma once

#include "heads/head.h"

namespace adanet {

/// Squared error. A logit is the prediction on the standardised target.
class RegressionHead final : public Head {
 public:
  explicit RegressionHead(Target target) : target_(std::move(target)) {}

  std::size_t logits_dimension() const override { return 1; }
  double total_loss(const Examples& examples, const Derivatives& derivatives) const override;
  double loss_scale() const override { return target_.scale * target_.scale; }
  double dispersion(double mean_loss) const override { return 2 * mean_loss; }
  std::vector<float> constant_logits(ConstView labels, std::span<const float> weights) const override;
  Value predictions(Value logits) const override;
  Value logits_from_unscaled(Value output) const override;

 private:
  void add_task_metrics(MetricSet& metrics) const override;

  Target target_;
};

}  // namespace adanet
