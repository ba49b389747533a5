#include "estimator/iteration/time_keeper.h"

#include <algorithm>

#include "adanet/base/parallel.h"
#include "estimator/folder/heldout_predictions.h"

namespace adanet {
namespace {

double heldout_values(const Problem& problem, std::size_t width) {
  return static_cast<double>(problem.splits.validated().count * (width + 3));
}

std::size_t written_width(const Problem& problem) {
  std::size_t width = 0;
  for (const Target& target : problem.schema.targets) {
    width += target.classes.size() > most_heldout_probabilities ? 1 : target.prediction_width();
  }
  return std::min(width, problem.head->logits_dimension());
}

}  // namespace

TimeKeeper::TimeKeeper(std::optional<double> limit, double seconds_spent, const LoadedData& loaded)
    : limit_(limit),
      end_(limit ? Deadline::in(*limit - seconds_spent) : Deadline()),
      test_rows_(loaded.test ? loaded.test->rows() : 0),
      mixed_values_(heldout_values(loaded.problem, loaded.problem.head->logits_dimension())),
      written_values_(heldout_values(loaded.problem, written_width(loaded.problem))) {}

Allowance TimeKeeper::allowance(const SearchState& state, double saving_seconds) const {
  if (!limit_) return {};
  double seconds_per_row = 0;
  for (const Member& member : state.best.ensemble.members) seconds_per_row += state.seconds_per_row.at(member->name);
  const double testing = seconds_per_row * static_cast<double>(test_rows_) / static_cast<double>(thread_count());
  constexpr double seconds_per_value = 1.5e-7;  // to write a held-out prediction, or to mix it for the first time
  const double reserve = 1.3 * (state.mixing_seconds + saving_seconds) + testing +
                         seconds_per_value * (written_values_ + (state.iterations.empty() ? mixed_values_ : 0));
  return {.deadline = end_.earlier_by(reserve), .grace_seconds = grace_seconds(*limit_), .later_rows = test_rows_};
}

}  // namespace adanet
