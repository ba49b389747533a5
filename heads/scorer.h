#pragma once

#include "heads/head.h"
#include "heads/metric_function.h"

namespace adanet {

/// Gives the head's metrics and the user's. What it is made from must outlive it.
class Scorer {
 public:
  Scorer(const Schema& schema, const Head& head, const MetricFunctions& functions)
      : schema_(schema), head_(head), functions_(functions) {}

  /// `examples` need no features, and predictions and decisions that they lack come from their logits and the schema.
  /// Example i has the features in row `rows[i]` of `features`.
  Scores score(Examples examples, ConstView features, std::span<const Row> rows) const;

 private:
  const Schema& schema_;
  const Head& head_;
  const MetricFunctions& functions_;
};

}  // namespace adanet
