#include "estimator/report/findings/importance.h"

#include <algorithm>

#include "estimator/iteration/heldout_decisions.h"
#include "estimator/report/findings/effects.h"

namespace adanet::reporting {
namespace {

constexpr std::size_t rows_in_batch = 128;
constexpr std::size_t enough_rows = 10'000;
constexpr std::size_t fewest_rows = 60;
constexpr double share_of_time_for_effects = 0.4;

std::shared_ptr<const Objective> objective_of(const Problem& problem) {
  if (problem.objective) return problem.objective;
  Schema schema = problem.schema;
  if (schema.metric.empty()) schema.metric = average_loss_metric;
  return std::make_shared<Objective>(std::move(schema), problem.head, problem.metrics, problem.data);
}

}  // namespace

Importance measure_importance(const Problem& problem, const ValidatedEnsemble& validated, Deadline deadline) {
  if (std::ranges::all_of(validated.ensemble.mixture.weights, &Weight::is_zero)) {
    return {.is_complete = true, .obstacle = "The model predicts a constant, so no column matters to it."};
  }
  if (problem.schema.image) {
    return {.is_complete = true, .obstacle = "It is not measured for images, where no one pixel matters on its own."};
  }
  FoldEnsembles folds(problem, validated.ensemble);
  ShuffledLogits shuffled(problem.schema, problem.data);
  const Deadline for_shuffling =
      deadline.is_set() ? deadline.earlier_by(share_of_time_for_effects * deadline.seconds_left()) : deadline;
  Importance importance;
  try {
    folds.for_each_batch(rows_in_batch, shuffled.most_rows(enough_rows), for_shuffling,
                         [&](const FoldEnsembles::Batch& batch) {
                           shuffled.add(batch.rows, batch.others, batch.predict, for_shuffling);
                         });
    importance.is_complete = true;
  } catch (const OutOfTime&) {
    if (shuffled.rows() < fewest_rows) return {};
  }
  const auto objective = objective_of(problem);
  importance.columns = shuffled.rank(*objective, final_decisions(problem, validated.logits), deadline);
  importance.rows = shuffled.rows();
  importance.metric = objective->name();
  importance.better = objective->better();
  importance.effects = measure_effects(problem, folds, importance.columns, deadline);
  importance.is_complete = importance.is_complete && importance.effects.is_complete;
  return importance;
}

}  // namespace adanet::reporting
