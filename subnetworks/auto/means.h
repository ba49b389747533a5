#pragma once

#include "subnetworks/auto/families/family.h"

namespace adanet::automatic {

/// A search's time, cores and memory, and how they are shared among an iteration's candidates. Times are in
/// core-seconds, for all of a candidate's folds.
class Means {
 public:
  /// `data` is the table as the learners will see it. The context must outlive it.
  Means(const GeneratorContext& context, const DataShape& data);

  double cores() const { return cores_; }
  double folds() const { return static_cast<double>(data_.folds); }
  double seconds_left() const { return left_; }
  double share_left() const { return left_ / total_; }

  /// Enough to keep every thread busy, and to have a choice.
  std::size_t candidates_wanted() const;
  double trial_seconds() const;
  /// Whether a rehearsal finds each candidate's steps, and a replay takes them in every fold.
  bool rehearses() const;

  /// For a candidate among as many as keep the cores busy.
  JobBudget job_budget(double candidate_seconds) const { return job_budget(candidate_seconds, cores_, 1); }
  /// For one of fewer, whose jobs the idle threads help on a long table.
  JobBudget job_budget_among(std::size_t candidates, double candidate_seconds) const;

 private:
  double fair_seconds() const;
  JobBudget job_budget(double candidate_seconds, double jobs_at_once, double speedup) const;

  const GeneratorContext& context_;
  DataShape data_;
  // A search with no time limit plans as if it had the default minute on two cores, and so reads no clock.
  double cores_ = 2;
  double total_ = 120;
  double left_ = 120;
};

}  // namespace adanet::automatic
