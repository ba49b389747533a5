#pragma once

#include <cmath>
#include <limits>
#include <numeric>
#include <string>

#include "adanet/graph/execution/predict.h"
#include "subnetworks/job/job.h"

namespace adanet::trees::fixtures {

inline constexpr float missing = std::numeric_limits<float>::quiet_NaN();

/// Regression for 0 `classes`. All features are numeric, and the last `heldout` rows are held out.
inline Problem problem_of(Matrix features, const std::vector<float>& labels, std::size_t classes = 0,
                          std::size_t heldout = 0) {
  Problem problem;
  problem.schema.features.resize(features.columns());
  problem.schema.targets.resize(1);
  problem.schema.targets[0].task = classes == 0 ? Task::regression : Task::multiclass;
  if (classes == 2) problem.schema.targets[0].task = Task::binary;
  problem.schema.targets[0].classes.resize(classes);
  problem.head = make_head(problem.schema.targets);
  problem.data = {.features = std::move(features), .labels = Matrix(as_column(labels))};
  Fold& fold = problem.splits.folds.emplace_back();
  for (Row row = 0; row < labels.size(); ++row)
    (row + heldout < labels.size() ? fold.training : fold.heldout).push_back(row);
  return problem;
}

inline void make_categorical(Problem& problem, std::size_t feature, std::size_t levels) {
  problem.schema.features[feature].type = ColumnType::categorical;
  problem.schema.features[feature].levels.resize(levels);
}

/// A learnable table with every kind of column: smooth numbers, numbers with missing values, small whole numbers (whose
/// ratios are often not finite), and categories of 4 and of 40 levels. A quarter of the rows are held out.
inline Problem mixed_problem(std::size_t rows, std::size_t classes, std::size_t noise_columns = 0) {
  Random random(7);
  Matrix features(rows, 6 + noise_columns);
  std::vector<float> labels(rows);
  for (std::size_t row = 0; row < rows; ++row) {
    const auto x = features.row(row);
    for (float& value : x) value = static_cast<float>(random.uniform(-1, 1));
    if (random.below(5) == 0) x[1] = missing;
    x[2] = static_cast<float>(random.below(3));
    x[3] = static_cast<float>(random.below(3)) - 1;
    x[4] = static_cast<float>(random.below(5));
    x[5] = static_cast<float>(random.below(41));
    const float signal = 2 * x[0] + (std::isnan(x[1]) ? 1 : x[1]) + (x[4] == 2 ? -1.F : 0) + std::sin(x[5]);
    labels[row] = classes == 0 ? signal : std::floor(static_cast<float>(classes) / (1 + std::exp(-signal)));
  }
  Problem problem = problem_of(std::move(features), labels, classes, rows / 4);
  make_categorical(problem, 4, 4);
  make_categorical(problem, 5, 40);
  return problem;
}

inline JobResult train(const Builder& builder, const Problem& problem) {
  return run_job({.builder = builder, .problem = problem, .previous_ensemble = FrozenEnsemble()});
}

inline Matrix logits_of(const JobResult& result, const Matrix& rows) {
  return predict(result.model.graph, result.model.logits, rows);
}

/// The held-out loss over that of the best constant.
inline double relative_loss(const JobResult& result, const Problem& problem) {
  const Labels labels = gather_labels(problem.data, problem.splits.scored_rows());
  const Matrix constant = repeat_row(problem.head->constant_logits(labels.values, {}), labels.values.rows());
  return problem.head->mean_loss({result.outputs, labels.values}) / problem.head->mean_loss({constant, labels.values});
}

/// Saves after `steps` steps, takes as many again and goes back. Returns whether the frozen graph then gives exactly
/// the held-out logits that were tracked when saving.
inline bool freezes_what_it_tracked(const Builder& builder, const Problem& problem, int steps) {
  Graph graph;
  const FrozenEnsemble nothing;
  BuildContext building({.problem = problem, .previous_ensemble = nothing}, graph);
  TrainContext context(building, builder.build(building));
  const std::unique_ptr<TrainOp> op = builder.train_op(context).op;
  for (int step = 0; step < steps; ++step) op->step({});
  op->save();
  const Matrix tracked(op->heldout_logits().value_or(ConstView()));
  for (int step = 0; step < steps; ++step) op->step({});
  op->restore();
  const NodeId logits = op->freeze(context.subnetwork()).logits.id();
  return predict(graph, logits, problem.data.features, context.fold().heldout) == tracked;
}

}  // namespace adanet::trees::fixtures
