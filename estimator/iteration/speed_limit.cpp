#include "estimator/iteration/speed_limit.h"

#include <algorithm>
#include <map>

#include "estimator/iteration/assemble.h"

namespace adanet {

double SpeedLimit::alone(const Member& member) const {
  return predict_microseconds(problem_, {.members = {member}, .mixture = {.weights = {1}}});
}

bool SpeedLimit::allows(const FrozenEnsemble& ensemble) const {
  return predict_microseconds(problem_, ensemble) <= microseconds_;
}

std::optional<double> SpeedLimit::excess(const Member& member) const {
  const double microseconds = alone(member);
  return microseconds > microseconds_ ? std::optional(microseconds) : std::nullopt;
}

// Near the best weights, the loss grows with the square of a weight that is taken away. So the member with the least of
// that for each microsecond goes, and the rest are fitted again.
void SpeedLimit::thin(EnsembleCandidate& candidate, const EnsembleTask& task) const {
  std::vector<Member>& members = candidate.members;
  std::map<Member, double> costs;
  for (const Member& member : members) costs[member] = alone(member);
  std::erase_if(members, [&](const Member& member) { return costs[member] > microseconds_; });
  while (!members.empty()) {
    const FrozenEnsemble fitted{.members = members, .mixture = evaluator_.fit(task)};
    if (allows(fitted)) return;
    const auto worth = [&](const Member& member) {
      const double weight = fitted.weight_of(member->name).value_or(0);
      return weight * weight / costs[member];
    };
    std::erase_if(members, [&](const Member& member) { return worth(member) == 0; });
    if (!members.empty()) members.erase(std::ranges::min_element(members, {}, worth));
  }
}

ValidatedEnsemble SpeedLimit::cross_validate(const EnsembleTask& task, const Scores& like) const {
  EnsembleCandidate candidate = task.candidate;
  const EnsembleTask own{candidate,      task.ensembler, task.previous,
                         task.iteration, task.deadline,  task.previous_cross_fitted};
  if (candidate.weights_choose_members) thin(candidate, own);
  if (candidate.members.empty()) return unvalidated(task, like);
  ValidatedEnsemble validated = evaluator_.cross_validate(own);
  return allows(validated.ensemble) ? std::move(validated) : unvalidated(task, like);
}

}  // namespace adanet
