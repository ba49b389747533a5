#include "estimator/finish/finisher.h"

#include <algorithm>

#include "estimator/finish/latest_level.h"
#include "estimator/finish/store_decisions.h"
#include "estimator/iteration/assemble.h"

namespace adanet {

Finisher::Finisher(const Problem& problem, const FinishSteps& more) : problem_(problem) {
  // This one assembles the model anew, and so must stay first.
  if (problem.splits.has_refit()) steps_.push_back(std::make_shared<LatestLevel>());
  if (tunes_decisions(problem)) steps_.push_back(std::make_shared<StoreDecisions>());
  steps_.insert(steps_.end(), more.begin(), more.end());
}

double Finisher::seconds_needed(const SearchState& state) const {
  double seconds = 0;
  for (const auto& step : steps_) seconds += step->seconds_needed(problem_, state);
  return seconds;
}

Model Finisher::draft(const SearchState& state) const {
  Model model = assemble_model(problem_, state.best.ensemble, state);
  for (const auto& step : steps_) {
    if (step->suits_drafts())
      model = step->apply(std::move(model), {.problem = problem_, .state = state, .is_draft = true});
  }
  return model;
}

bool Finisher::are_drafts_final() const { return std::ranges::all_of(steps_, &FinishStep::finishes_drafts); }

Model Finisher::finish(const SearchState& state, Deadline deadline) const {
  Model model = assemble_model(problem_, state.best.ensemble, state);
  for (const auto& step : steps_) model = step->apply(std::move(model), {problem_, state, deadline});
  return model;
}

}  // namespace adanet
