#include "estimator/finish/add_intervals.h"

#include <algorithm>

#include "adanet/model/intervals.h"
#include "estimator/intervals/learn_intervals.h"

namespace adanet {
namespace {

constexpr double share_for_intervals = 0.015;
/// More would hardly narrow them.
constexpr double most_seconds_for_intervals = 0.4;

}  // namespace

bool AddIntervals::suits(const Problem& problem) {
  return problem.splits.has_heldout() && !numeric_targets(problem.schema).empty();
}

AddIntervals::AddIntervals(std::optional<double> time_limit)
    : seconds_(time_limit ? std::min(share_for_intervals * *time_limit, most_seconds_for_intervals)
                          : most_seconds_for_intervals) {}

Model AddIntervals::apply(Model model, const FinishContext& context) const {
  const auto workload = conformal::Workload::within(context.is_draft ? 0 : seconds_, context.problem);
  conformal::learn_intervals(model, context.problem, context.state.best.logits, workload, context.deadline);
  return model;
}

double AddIntervals::seconds_needed(const Problem& problem, const SearchState& /*state*/) const {
  return conformal::Workload::within(seconds_, problem).seconds;
}

}  // namespace adanet
