#include "estimator/speed_limit.h"

#include <algorithm>
#include <map>

#include "estimator/assemble.h"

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
void SpeedLimit::thin(EnsembleCandidate& candidate, const Judging& judging) const {
  std::vector<Member>& members = candidate.members;
  std::map<Member, double> costs;
  for (const Member& member : members) costs[member] = alone(member);
  std::erase_if(members, [&](const Member& member) { return costs[member] > microseconds_; });
  while (!members.empty()) {
    const FrozenEnsemble fitted{.members = members, .mixture = evaluator_.fit(judging)};
    if (allows(fitted)) return;
    const auto worth = [&](const Member& member) {
      const double weight = fitted.weight_of(member->name).value_or(0);
      return weight * weight / costs[member];
    };
    std::erase_if(members, [&](const Member& member) { return worth(member) == 0; });
    if (!members.empty()) members.erase(std::ranges::min_element(members, {}, worth));
  }
}

JudgedEnsemble SpeedLimit::judge(const Judging& judging, const Scores& like) const {
  EnsembleCandidate candidate = judging.candidate;
  const Judging own{candidate,         judging.ensembler, judging.previous,
                    judging.iteration, judging.deadline,  judging.previous_cross_fitted};
  if (candidate.weights_choose_members) thin(candidate, own);
  if (candidate.members.empty()) return unjudged(judging, like);
  JudgedEnsemble judged = evaluator_.judge(own);
  return allows(judged.ensemble) ? std::move(judged) : unjudged(judging, like);
}

}  // namespace adanet
