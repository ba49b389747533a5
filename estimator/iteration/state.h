#pragma once

#include <map>

#include "estimator/iteration/evaluator.h"
#include "estimator/iteration/selection.h"
#include "subnetworks/report.h"

namespace adanet {

/// One iteration's leaderboard and choice.
struct IterationRecord {
  struct Entry {
    std::string name;
    std::size_t members = 0;
    Scores scores;
  };

  std::size_t iteration = 0;
  /// From iteration 1 on, entry 0 is the previous ensemble.
  std::vector<Entry> leaderboard;
  Selection selection;
  std::int64_t global_step = 0;

  bool kept_previous() const { return iteration > 0 && selection.index == 0; }
};

/// All that a search has found so far.
struct SearchState {
  /// The constant predictor, until an iteration ends.
  ValidatedEnsemble best;
  Scores constant_scores;
  std::vector<IterationRecord> iterations;
  std::vector<Report> reports;
  /// Every trained candidate, if a strategy needs them.
  std::vector<Member> library;
  /// By subnetwork, as measured. It steers only how time is shared out.
  std::map<std::string, double> seconds_per_row;
  /// How long the last iteration took to mix and choose, after its training.
  double mixing_seconds = 0;

  std::int64_t global_step() const { return iterations.empty() ? 0 : iterations.back().global_step; }
  const Report& report_of(const FrozenSubnetwork& subnetwork) const;
};

}  // namespace adanet
