#pragma once

#include "estimator/compact/compact.h"
#include "estimator/finish/finisher.h"
#include "estimator/spec/spec.h"

namespace adanet {

/// Compacts a model that is over search.max_predict_microseconds.
class MeetSpeedLimit final : public FinishStep {
 public:
  MeetSpeedLimit(double microseconds, const Spec& spec);

  Model apply(Model model, const FinishContext& context) const override;
  double seconds_needed(const Problem& problem, const SearchState& state) const override;

 private:
  Pace pace() const { return time_limit_ ? Pace::of_this_machine() : Pace(); }

  SpeedLimit limit_;
  std::optional<double> time_limit_;
  std::uint64_t seed_;
};

}  // namespace adanet
