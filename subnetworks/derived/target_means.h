#pragma once

#include "subnetworks/derived/set_search.h"

namespace adanet::derived {

/// For each set of columns: the mean of each target over the training rows that agree with a row in it, and the
/// logarithm of how many do.
class TargetMeans {
 public:
  /// Only a combination that at least `fewest_rows` unrelated rows share is kept. A set that has none is left out.
  TargetMeans(const BuildContext& context, std::span<const Columns> sets, std::size_t fewest_rows);

  const std::vector<ColumnSet>& sets() const { return sets_; }
  /// For new rows. There must be a set.
  Value compute(Value features) const;
  /// A training row's own label must not be in its means, or a learner would read the answer. This has a row for each
  /// column of `compute`, with a value for each training row.
  ConstView for_training() const {
    return {for_training_.data(), for_training_.size() / training_rows_, training_rows_};
  }

 private:
  std::size_t training_rows_;
  std::vector<ColumnSet> sets_;
  /// For each set, a row for unknown combinations and one for each known one.
  Matrix table_;
  std::vector<float> for_training_;
};

}  // namespace adanet::derived
