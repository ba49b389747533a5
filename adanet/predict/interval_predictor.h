#pragma once

#include "adanet/model/model.h"

namespace adanet {

/// Puts bounds round a model's predicted numbers. Any number of threads may share it.
class IntervalPredictor {
 public:
  /// `level` is the share of the labels that the bounds are to hold. Throws an InputError, which says why, if the model
  /// has no intervals of that level. The model must outlive it.
  IntervalPredictor(const Model& model, double level);

  /// The positions of the targets that get bounds.
  const std::vector<std::size_t>& targets() const { return targets_; }
  /// For each of those its lower and then its upper bound, as labels. `outputs` are a `Predictor`'s for these rows.
  Matrix predict(ConstView features, ConstView outputs) const;

 private:
  const Model& model_;
  double level_;
  std::vector<std::size_t> targets_;
};

}  // namespace adanet
