#pragma once

#include <optional>
#include "estimator/iteration/estimator.h"
#include "estimator/problem/load_problem.h"

namespace adanet {

/// How far past a time limit work may go that would otherwise be lost.
inline double grace_seconds(double limit) { return 0.02 * limit + 0.2; }

/// Keeps back enough of the time limit for all that follows the last candidate's training.
class TimeKeeper {
 public:
  TimeKeeper(std::optional<double> limit, double seconds_spent, const LoadedData& loaded);

  /// `saving_seconds` is what the last iteration's files took to write.
  Allowance allowance(const SearchState& state, double saving_seconds) const;

 private:
  std::optional<double> limit_;
  Deadline end_;
  std::size_t test_rows_;
  double mixed_values_;
  double written_values_;
};

}  // namespace adanet
