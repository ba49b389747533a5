#pragma once

#include <optional>
#include "estimator/iteration/estimator.h"
#include "estimator/problem/load_problem.h"

namespace adanet {

/// The next iteration mixes and saves more members than the last, so their measured times are raised by this factor.
inline constexpr double growth_margin = 1.3;

/// How far past a time limit work may go that would otherwise be lost.
inline double grace_seconds(double limit) { return 0.02 * limit + 0.2; }

/// Keeps back enough of the time limit for all that follows the last candidate's training.
class TimeKeeper {
 public:
  TimeKeeper(std::optional<double> limit, double seconds_spent, const LoadedData& loaded);

  /// `later_seconds` is what finishing and storing the model will take.
  Allowance allowance(const SearchState& state, double later_seconds) const;
  /// When the search is over its limit, grace included.
  Deadline last_moment() const { return end_.earlier_by(-grace_seconds(limit_.value_or(0))); }

 private:
  std::optional<double> limit_;
  Deadline end_;
  std::size_t test_rows_;
  double first_mixing_seconds_;
};

/// How far a search is towards the nearer of its limits, from 0 to 1. `iterations` has a fraction for the one under
/// way.
double share_done(const SearchSpec& limits, double seconds, double iterations);

}  // namespace adanet
