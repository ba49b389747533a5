#pragma once

#include "adanet/data/dataset.h"
#include "adanet/data/target_request.h"
#include "heads/head.h"

namespace adanet {

/// A weight for each of the target's classes, which averages 1 over these rows. Throws an InputError for a name that is
/// no class.
std::vector<float> weigh_classes(const ClassWeights& wanted, const Target& target, const Labels& rows);

/// What predicts the class that would be likeliest, had the rows really come in these proportions.
Decision decision_under(std::span<const float> class_weights, Task task);

/// A binary or multiclass head whose loss weighs each row by its class.
///
/// Such a loss would tilt each class's odds by its weight. The tilt is added to the logits inside the loss, so a model
/// need not learn it, and its probabilities stay calibrated.
class ClassWeightedHead final : public Head {
 public:
  ClassWeightedHead(std::shared_ptr<const Head> plain, std::vector<float> class_weights);

  std::size_t logits_dimension() const override { return plain_->logits_dimension(); }
  bool couples_logits() const override { return plain_->couples_logits(); }
  double total_loss(const Examples& examples, const Derivatives& derivatives) const override;
  std::vector<float> constant_logits(ConstView labels, std::span<const float> weights) const override {
    return plain_->constant_logits(labels, weights);
  }
  std::vector<Link> links() const override { return plain_->links(); }
  Matrix outcomes(ConstView labels) const override { return plain_->outcomes(labels); }
  Value predictions(Value logits) const override { return plain_->predictions(logits); }

 private:
  void add_task_metrics(MetricSet& metrics) const override {
    metrics.add(std::make_unique<MetricSet>(plain_->metrics()));
  }

  std::shared_ptr<const Head> plain_;
  std::vector<float> class_weights_;
  /// One for each logit.
  std::vector<float> tilts_;
};

}  // namespace adanet
