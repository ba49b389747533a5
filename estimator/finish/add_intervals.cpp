#include "estimator/finish/add_intervals.h"

#include <algorithm>

#include "adanet/model/intervals.h"
#include "estimator/intervals/learn_intervals.h"
#include "estimator/iteration/levels.h"

namespace adanet {
namespace {

constexpr double share_for_intervals = 0.015;
/// More would hardly narrow them.
constexpr double most_seconds_for_intervals = 0.4;

// Folds lag behind the rows that they predict, so under a drift their errors lean one way. A refit's do not at first,
// and come to as time passes. Every second row stands for each.
Matrix half_without_lag(const Problem& problem, ConstView logits) {
  const std::vector<double> shift = shift_to_level(problem, logits, validated_rows(problem.splits, {0, logits.rows}));
  Matrix halves = shifted(logits, shift);
  for (std::size_t row = 0; row < logits.rows; row += 2) std::ranges::copy(logits.row(row), halves.row(row).begin());
  return halves;
}

}  // namespace

bool AddIntervals::suits(const Problem& problem) {
  return problem.splits.has_heldout() && !numeric_targets(problem.schema).empty();
}

AddIntervals::AddIntervals(std::optional<double> time_limit)
    : seconds_(time_limit ? std::min(share_for_intervals * *time_limit, most_seconds_for_intervals)
                          : most_seconds_for_intervals) {}

Model AddIntervals::apply(Model model, const FinishContext& context) const {
  const Problem& problem = context.problem;
  const auto workload = conformal::Workload::within(context.is_draft ? 0 : seconds_, problem);
  const Matrix& logits = context.state.best.logits;
  if (problem.splits.has_refit() && !leans_on_purpose(problem)) {
    conformal::learn_intervals(model, problem, half_without_lag(problem, logits), workload, context.deadline);
  } else {
    conformal::learn_intervals(model, problem, logits, workload, context.deadline);
  }
  return model;
}

double AddIntervals::seconds_needed(const Problem& problem, const SearchState& /*state*/) const {
  return conformal::Workload::within(seconds_, problem).seconds;
}

}  // namespace adanet
