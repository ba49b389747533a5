#pragma once

#include "heads/head.h"
#include "heads/metrics/columns.h"

namespace adanet {

struct NamedHead {
  std::string name;
  std::unique_ptr<Head> head;
  /// How many of the targets, in order, are this head's.
  std::size_t targets = 1;
  double weight = 1;
};

/// Several heads with their logits, labels and predictions side by side. The loss is the weighted sum of theirs.
class MultiHead final : public Head {
 public:
  explicit MultiHead(std::vector<NamedHead> heads);

  std::size_t logits_dimension() const override { return parts_.back().logits.end(); }
  std::vector<LogitRange> logit_ranges() const override;
  bool couples_logits() const override;
  double total_loss(const Examples& examples, const Derivatives& derivatives) const override;
  double reported_loss(const Examples& examples) const override;
  double loss_multiple() const override;
  bool is_quadratic() const override;
  std::vector<float> constant_logits(ConstView labels, std::span<const float> weights) const override;
  std::vector<Link> links() const override;
  Matrix outcomes(ConstView labels) const override;
  Value predictions(Value logits) const override;
  Value logits_from_unscaled(Value output) const override;

 private:
  struct Placed : NamedHead {
    ColumnRange logits;
    ColumnRange labels;

    double total_loss(const Examples& examples, const Derivatives& derivatives) const;
  };

  void add_task_metrics(MetricSet& metrics) const override;

  std::vector<Placed> parts_;
};

}  // namespace adanet
