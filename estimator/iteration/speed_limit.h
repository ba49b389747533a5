#pragma once

#include "estimator/iteration/evaluator.h"

namespace adanet {

/// Keeps ensembles within search.max_predict_microseconds, going by the estimate from their graphs.
class SpeedLimit {
 public:
  /// Both references must outlive it.
  SpeedLimit(double microseconds, const Problem& problem, const Evaluator& evaluator)
      : microseconds_(microseconds), problem_(problem), evaluator_(evaluator) {}

  /// The estimate for a member alone, if that is over the limit.
  std::optional<double> excess(const Member& member) const;

  /// As `Evaluator::cross_validate`, but an ensemble over the limit is left unvalidated, with the metrics of `like`.
  /// Where the weights choose the members, it is first thinned to fit.
  ValidatedEnsemble cross_validate(const EnsembleTask& task, const Scores& like) const;

 private:
  double alone(const Member& member) const;
  bool allows(const FrozenEnsemble& ensemble) const;
  void thin(EnsembleCandidate& candidate, const EnsembleTask& task) const;

  double microseconds_;
  const Problem& problem_;
  const Evaluator& evaluator_;
};

}  // namespace adanet
