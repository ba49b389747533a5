#pragma once

#include "heads/head.h"
#include "heads/metrics/columns.h"

namespace adanet::compaction {

/// Whether the schema's head is built in, so that its logits and its loss are known to follow from its targets.
bool has_built_in_head(const Schema& schema);

/// The task of a student, whose labels are its teacher's logits. If as many columns again follow those, they are logits
/// that the student's are added to.
///
/// For classes the loss is the Kullback–Leibler divergence, which is what the student adds to the log loss if the
/// teacher is right. For any other logit it is half the squared difference.
class Imitation final : public Head {
 public:
  /// Classes' logits are divided by `temperature`. Above 1, it makes more of the unlikely ones count.
  Imitation(const Schema& schema, std::size_t logits, float temperature = 1);

  std::size_t logits_dimension() const override { return parts_.back().logits.end(); }
  bool is_quadratic() const override;
  double total_loss(const Examples& examples, const Derivatives& derivatives) const override;
  std::vector<float> constant_logits(ConstView labels, std::span<const float> weights) const override;
  Value predictions(Value logits) const override { return logits; }

 private:
  struct Part {
    Task task = Task::regression;
    ColumnRange logits;
  };

  void add_task_metrics(MetricSet& /*metrics*/) const override {}

  std::vector<Part> parts_;
  float temperature_;
};

}  // namespace adanet::compaction
