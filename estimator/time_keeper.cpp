#include "estimator/time_keeper.h"

#include "adanet/base/parallel.h"

namespace adanet {

TimeKeeper::TimeKeeper(std::optional<double> limit, double seconds_spent, const LoadedData& loaded)
    : limit_(limit),
      end_(limit ? Deadline::in(*limit - seconds_spent) : Deadline()),
      test_rows_(loaded.test ? loaded.test->rows() : 0),
      heldout_values_(
          static_cast<double>(loaded.problem.splits.judged().count * (loaded.problem.head->logits_dimension() + 3))) {}

Allowance TimeKeeper::allowance(const SearchState& state, double saving_seconds) const {
  if (!limit_) return {};
  double seconds_per_row = 0;
  for (const Member& member : state.best.ensemble.members) seconds_per_row += state.seconds_per_row.at(member->name);
  const double testing = seconds_per_row * static_cast<double>(test_rows_) / static_cast<double>(thread_count());
  constexpr double seconds_per_value = 1.5e-7;  // to write a held-out prediction, or to mix it for the first time
  const double reserve = 1.3 * (state.mixing_seconds + saving_seconds) + testing +
                         seconds_per_value * heldout_values_ * (state.iterations.empty() ? 2 : 1);
  return {.deadline = end_.earlier_by(reserve), .grace_seconds = grace_seconds(*limit_), .later_rows = test_rows_};
}

}  // namespace adanet
