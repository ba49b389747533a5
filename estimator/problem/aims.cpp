#include "estimator/problem/aims.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/base/error.h"
#include "heads/builtins.h"
#include "heads/objective/objective.h"
#include "heads/tasks/class_weighted.h"

namespace adanet {
namespace {

void weigh_training(Problem& problem, const ClassWeights& wanted) {
  Target& target = problem.schema.targets.front();
  if (problem.schema.targets.size() > 1 || target.classes.empty())
    throw InputError("head.class_weights needs a model of one target, whose labels are classes");
  std::vector<float> weights =
      weigh_classes(wanted, target, gather_labels(problem.data, problem.splits.training_rows()));
  target.decision = decision_under(weights, target.task);
  problem.weighted_head = std::make_shared<ClassWeightedHead>(problem.head, std::move(weights));
}

bool learns_quantiles(const Setting& head) {
  const auto does = [](const auto& named) { return learns_quantiles(named.second); };
  return head["loss"] == "quantile" || std::ranges::any_of(head["heads"].entries(), does);
}

std::shared_ptr<const Objective> objective_of(const Problem& problem) {
  const std::string& name = problem.schema.metric;
  auto objective = std::make_shared<Objective>(problem.schema, problem.head, problem.metrics, problem.data);
  if (objective->is_built_in() && (name.starts_with("precision") || name.starts_with("recall"))) {
    throw InputError(fmt::format(
        "{} alone is best for a model that calls all rows positive, or next to none; use f1, balanced_accuracy or cost",
        name));
  }
  if (objective->is_built_in() && loss_that_suits(name.substr(0, name.find('/'))) &&
      learns_quantiles(problem.schema.head)) {
    throw InputError(
        fmt::format("{} would pull every quantile to the middle; leave it out, and the quantile loss steers", name));
  }
  return objective->follows_loss() ? nullptr : objective;
}

}  // namespace

void set_aims(Problem& problem, std::span<const TargetRequest> targets, Notices& notices) {
  for (const TargetRequest& target : targets) {
    if (target.class_weights.is_set()) weigh_training(problem, target.class_weights);
  }
  if (problem.schema.metric.empty()) return;
  try {
    problem.objective = objective_of(problem);
  } catch (const InputError& error) {
    throw InputError(fmt::format("search.metric: {}", error.what()));
  }
  if (problem.objective && problem.objective->reads_decisions() && !problem.splits.has_heldout())
    notices.emplace_back("with no rows held out, the decision is tuned on training rows, and may be far from the best");
}

}  // namespace adanet
