#pragma once

#include "heads/head.h"

namespace adanet {

/// Softmax cross-entropy, with a logit for each class.
class MulticlassHead final : public Head {
 public:
  explicit MulticlassHead(std::size_t classes) : classes_(classes) {}

  std::size_t logits_dimension() const override { return classes_; }
  bool couples_logits() const override { return true; }
  double total_loss(const Examples& examples, const Derivatives& derivatives) const override;
  std::vector<float> constant_logits(ConstView labels, std::span<const float> weights) const override;
  std::vector<Link> links() const override { return {classes_, Link::log}; }
  Matrix outcomes(ConstView labels) const override;
  Value predictions(Value logits) const override;

 private:
  void add_task_metrics(MetricSet& metrics) const override;

  std::size_t classes_;
};

}  // namespace adanet
