#include "ensemble/complexity_regularized.h"

#include <algorithm>
#include <cmath>

#include "ensemble/mixture_solver.h"

namespace adanet {

void ComplexityRegularizedOptions::declare(OptionList& options) {
  options.add("name", name, "This ensembler's name, to tell several apart.");
  options.add("lambda", lambda, "The penalty on a weight for each unit of its member's complexity.").at_least(0);
  options.add("beta", beta, "The penalty on every weight.").at_least(0);
  options.add("weights", weights, "The shape of a member's weight.");
  options.add("learn", learn, "False keeps the start values: 1/N for each of N members.");
  options.add("nonnegative", nonnegative, "Allow no weight below zero.");
  options.add("use_bias", use_bias, "Learn a bias too, with no penalty.");
  options.add("warm_start", warm_start, "Members that are kept start from their weights in the previous ensemble.");
  options
      .add("shrinkage", shrinkage,
           "The precision of a Gaussian prior on each weight. It evens out the weights when rows are few.")
      .at_least(0);
}

Mixture ComplexityRegularized::start_values(const MixingTask& task) const {
  const double even = 1 / static_cast<double>(task.members.size());
  Mixture start{.bias = std::vector<double>(options_.use_bias ? task.head.logits_dimension() : 0)};
  for (const Member& member : task.members) {
    start.weights.push_back(options_.warm_start ? task.previous.weight_of(member->name).value_or(even) : even);
  }
  return start;
}

// The problem is convex, so where the solver starts changes only its speed. The previous mixture is usually close.
Mixture ComplexityRegularized::solver_start(const MixingTask& task) const {
  Mixture start = start_values(task);
  std::vector<double> known;
  for (const Member& member : task.members) {
    known.push_back(std::max(0.0, task.previous.weight_of(member->name).value_or(0)));
  }
  if (std::ranges::max(known) == 0) return start;
  start.weights = known;
  if (task.previous.mixture.bias.size() == start.bias.size()) start.bias = task.previous.mixture.bias;
  return start;
}

Mixture ComplexityRegularized::fit(const MixingTask& task) const {
  if (!options_.learn) return start_values(task);
  const MixingLoss loss(task);
  WeightPenalty weight_penalty{.nonnegative = options_.nonnegative};
  for (const Member& member : task.members) weight_penalty.l1.push_back(price(member));
  const Mixture start = solver_start(task);
  if (options_.shrinkage > 0 && loss.effective_rows() > 0) {
    weight_penalty.ridge = options_.shrinkage * task.head.dispersion(loss.slope(start).loss) / loss.effective_rows();
  }
  return solve_mixture(loss, weight_penalty, start);
}

double ComplexityRegularized::penalty(std::span<const Member> members, const Mixture& mixture) const {
  double total = 0;
  for (std::size_t j = 0; j < members.size(); ++j) total += price(members[j]) * std::abs(mixture.weights[j]);
  return total;
}

}  // namespace adanet
