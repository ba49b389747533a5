#pragma once

#include "ensemble/ensembler.h"
#include "subnetworks/problem.h"

namespace adanet {

/// Where some of a table's rows recur, so will some new ones. Held-out rows cannot show which members would recall
/// those, since copies are held out together. So weights are also fitted to the final models' logits for recurring
/// rows, as far as that costs the held-out rows next to nothing.
class Recall {
 public:
  /// `task` has all the scored rows. The arguments must outlive it.
  Recall(const Problem& problem, const MixingTask& task, const Ensembler& ensembler);

  bool is_used() const { return count_ > 0; }
  /// As the ensembler would for a task of the same members, but with the recurring rows.
  Mixture fit(const MixingTask& task) const { return fit(task, count_); }
  /// The mixture for the constructor's task, if that had to fit one.
  const std::optional<Mixture>& for_all_rows() const { return for_all_rows_; }
  /// The mean held-out loss that they cost.
  double cost() const { return cost_; }

 private:
  Mixture fit(const MixingTask& task, std::size_t count) const;

  const Ensembler& ensembler_;
  /// Each has the scored rows, and then the recurring ones.
  std::vector<Member> members_;
  Labels labels_;
  /// Of those that are used.
  std::size_t count_ = 0;
  double cost_ = 0;
  std::optional<Mixture> for_all_rows_;
};

}  // namespace adanet
