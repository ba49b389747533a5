#include "estimator/iteration/time_keeper.h"

#include <algorithm>
#include "adanet/base/parallel.h"

namespace adanet {
namespace {

/// An estimate, until an iteration has measured it.
double first_mixing_seconds(const Problem& problem) {
  constexpr double seconds_per_logit = 1.5e-7;
  constexpr std::size_t row_cost_in_logits = 3;
  const std::size_t logits = problem.head->logits_dimension() + row_cost_in_logits;
  return seconds_per_logit * static_cast<double>(problem.splits.validated().count * logits);
}

}  // namespace

TimeKeeper::TimeKeeper(std::optional<double> limit, double seconds_spent, const LoadedData& loaded)
    : limit_(limit),
      end_(limit ? Deadline::in(*limit - seconds_spent) : Deadline()),
      test_rows_(loaded.test ? loaded.test->rows() : 0),
      first_mixing_seconds_(first_mixing_seconds(loaded.problem)) {}

Allowance TimeKeeper::allowance(const SearchState& state, double later_seconds) const {
  if (!limit_) return {};
  double seconds_per_row = 0;
  for (const Member& member : state.best.ensemble.members) seconds_per_row += state.seconds_per_row.at(member->name);
  const double testing = seconds_per_row * static_cast<double>(test_rows_) / static_cast<double>(thread_count());
  const double mixing = state.iterations.empty() ? first_mixing_seconds_ : growth_margin * state.mixing_seconds;
  return {.deadline = end_.earlier_by(mixing + testing + later_seconds),
          .grace_seconds = grace_seconds(*limit_),
          .later_rows = test_rows_};
}

double share_done(const SearchSpec& limits, double seconds, double iterations) {
  const double of_time = limits.time_limit ? seconds / *limits.time_limit : 0;
  return std::min(std::max(of_time, limits.max_iterations ? iterations / *limits.max_iterations : 0), 1.0);
}

}  // namespace adanet
