#pragma once

#include "heads/head.h"

namespace adanet {

/// Sigmoid cross-entropy on a logit for each of several yes-or-no labels, averaged over the labels.
class MultilabelHead final : public Head {
 public:
  explicit MultilabelHead(std::size_t labels) : labels_(labels) {}

  std::size_t logits_dimension() const override { return labels_; }
  double total_loss(const Examples& examples, const Derivatives& derivatives) const override;
  double dispersion(double /*mean_loss*/) const override { return loss_multiple(); }
  double loss_multiple() const override { return 1 / static_cast<double>(labels_); }
  std::vector<float> constant_logits(ConstView labels, std::span<const float> weights) const override;
  std::vector<Link> links() const override { return {labels_, Link::log_odds}; }
  Value predictions(Value logits) const override;

 private:
  void add_task_metrics(MetricSet& metrics) const override;

  std::size_t labels_;
};

}  // namespace adanet
