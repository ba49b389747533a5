#pragma once

#include "estimator/finish/finisher.h"

namespace adanet {

/// Gives the model's numbers intervals, from its ensemble's held-out errors. A draft gets quick ones, whose widths
/// follow only the prediction.
class AddIntervals final : public FinishStep {
 public:
  static bool suits(const Problem& problem);

  explicit AddIntervals(std::optional<double> time_limit);

  Model apply(Model model, const FinishContext& context) const override;
  double seconds_needed(const Problem& problem, const SearchState& state) const override;
  bool suits_drafts() const override { return true; }
  bool finishes_drafts() const override { return false; }

 private:
  /// On the reference machine. No clock sets the amount of work, so that equal searches give equal intervals.
  double seconds_;
};

}  // namespace adanet
