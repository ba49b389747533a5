#include "estimator/intervals/fit_spreads.h"

#include <algorithm>
#include <cmath>

#include "adanet/data/split/subset.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/graph/ops.h"
#include "estimator/intervals/choose_columns.h"
#include "subnetworks/job/job.h"
#include "subnetworks/trees/boosted_trees.h"

namespace adanet::conformal {
namespace {

constexpr std::int64_t tree_count = 32;
constexpr std::size_t most_features = 24;

/// The gamma deviance of sizes whose mean is about 1, with a logarithm for each logit. It heeds only their ratios to
/// the spreads, so rows with small errors count as much as those with large ones.
class SizeHead final : public Head {
 public:
  explicit SizeHead(std::size_t targets) : targets_(targets) {}

  std::size_t logits_dimension() const override { return targets_; }
  Value predictions(Value logits) const override { return exponential(logits); }
  std::vector<float> constant_logits(ConstView /*labels*/, std::span<const float> /*weights*/) const override {
    return std::vector<float>(targets_);
  }

  double total_loss(const Examples& examples, const Derivatives& derivatives) const override {
    // Beyond this ratio the loss is straight, so that one wild error does not choose the splits.
    constexpr float highest_ratio = 5;
    double total = 0;
    for (std::size_t row = 0; row < examples.rows(); ++row) {
      const float weight = examples.weight(row);
      for (std::size_t j = 0; j < targets_; ++j) {
        const float logit = examples.logits(row, j);
        const float ratio = examples.labels(row, j) * std::exp(-logit);
        const float capped = std::min(ratio, highest_ratio);
        total += weight * (logit + capped + (ratio > capped ? capped * std::log(ratio / capped) : 0));
        if (!derivatives.gradient.empty()) derivatives.gradient(row, j) = weight * (1 - capped);
        // The expected curvature, which unlike the row's own does not vanish with its error.
        if (!derivatives.hessian.empty()) derivatives.hessian(row, j) = weight;
      }
    }
    return total;
  }

 private:
  void add_task_metrics(MetricSet& /*metrics*/) const override {}

  std::size_t targets_;
};

/// Over their mean on all the held-out rows, so that the spreads of every fit are in one unit.
Matrix error_sizes(const HeldoutErrors& heldout, std::span<const Row> positions) {
  // No spread is to be 0, even where the model has made no error yet.
  constexpr double least_size = 0.01;
  const ConstView errors = heldout.errors;
  Matrix sizes(positions.size(), errors.columns);
  for (std::size_t j = 0; j < errors.columns; ++j) {
    double sum = 0;
    for (std::size_t i = 0; i < errors.rows; ++i) sum += double{heldout.weights[i]} * std::abs(errors(i, j));
    const double factor = sum > 0 ? static_cast<double>(errors.rows) / sum : 0;
    for (std::size_t i = 0; i < positions.size(); ++i)
      sizes(i, j) = static_cast<float>(least_size + factor * std::abs(errors(positions[i], j)));
  }
  return sizes;
}

/// The errors of an amount often grow as a power of it, which trees could not follow into the tail.
struct PowerLaw {
  /// In means of the amount. It keeps the spread of a prediction of 0 above 0.
  static constexpr float least_base = 0.05F;

  /// The label of an amount of 0, and 1 over the amount's mean.
  float zero = 0;
  float inverse_mean = 0;
  float power = 0;
  float log_factor = 0;

  float log_base(float prediction) const {
    return std::log(std::max(prediction - zero, 0.F) * inverse_mean + least_base);
  }
  Value log_spread(Value prediction) const {
    return logarithm(relu(prediction + -zero) * inverse_mean + least_base) * power + log_factor;
  }
};

/// Fits one to a target's sizes, and divides them by it. It is flat if a prediction is negative.
PowerLaw take_out_power_law(const Target& target, ConstView predictions, View sizes, std::size_t j) {
  const auto mean_of = [&](const auto& value) {
    double sum = 0;
    for (std::size_t i = 0; i < sizes.rows; ++i) sum += value(i);
    return sum / static_cast<double>(sizes.rows);
  };
  PowerLaw law{.zero = static_cast<float>(target.label_of(0))};
  const double mean = mean_of([&](std::size_t i) { return predictions(i, j) - law.zero; });
  const double share_below_zero = mean_of([&](std::size_t i) { return predictions(i, j) < law.zero ? 1 : 0; });
  if (!(mean > 0) || share_below_zero > 0) return {};
  law.inverse_mean = static_cast<float>(1 / mean);

  const auto x = [&](std::size_t i) { return double{law.log_base(predictions(i, j))}; };
  const double centre = mean_of(x);
  const double variance = mean_of([&](std::size_t i) { return std::pow(x(i) - centre, 2); });
  const double covariance = mean_of([&](std::size_t i) { return (x(i) - centre) * std::log(sizes(i, j)); });
  if (!(variance > 0 && covariance > 0)) return {};
  law.power = static_cast<float>(std::min(covariance / variance, 1.0));
  law.log_factor =
      static_cast<float>(std::log(mean_of([&](std::size_t i) { return sizes(i, j) * std::exp(-law.power * x(i)); })));
  for (std::size_t i = 0; i < sizes.rows; ++i)
    sizes(i, j) /= std::exp(law.power * law.log_base(predictions(i, j)) + law.log_factor);
  return law;
}

/// With only what trees need to know of a feature, and so with none of the user's constraints.
Schema schema_of_inputs(const Schema& schema, std::span<const std::int32_t> columns, std::size_t targets) {
  Schema own{.targets = std::vector<Target>(targets)};
  for (const std::size_t column : columns) {
    Feature& feature = own.features.emplace_back();
    if (column >= schema.features.size()) continue;
    feature.type = schema.features[column].type;
    feature.has_missing = schema.features[column].has_missing;
    feature.levels = schema.features[column].levels;
  }
  return own;
}

}  // namespace

SpreadModel fit_spreads(const Problem& problem, const HeldoutErrors& heldout, std::span<const Row> positions) {
  const std::size_t targets = heldout.errors.columns();
  const Matrix predictions = gather_rows(heldout.predictions, positions);
  Dataset data{.labels = error_sizes(heldout, positions)};
  std::vector<PowerLaw> laws;
  for (const std::size_t k : numeric_targets(problem.schema))
    laws.push_back(take_out_power_law(problem.schema.targets[k], predictions, data.labels, laws.size()));
  std::vector<Row> rows;
  for (const Row position : positions) {
    const Row row = rows.emplace_back(heldout.rows[position]);
    data.weights.push_back(heldout.weights[position]);
    if (!problem.data.groups.empty()) data.groups.push_back(problem.data.groups[row]);
    if (!problem.data.times.empty()) data.times.push_back(problem.data.times[row]);
  }
  SpreadModel model{choose_columns(problem.schema, problem.data.features, rows, data.labels, most_features)};
  for (std::size_t j = 0; j < targets; ++j)
    model.columns.push_back(static_cast<std::int32_t>(problem.schema.features.size() + j));
  data.features = model.inputs(problem.data.features, rows, predictions);

  Fold all = fold_in_order(rows.size());
  const Problem sizes{.schema = schema_of_inputs(problem.schema, model.columns, targets),
                      .data = std::move(data),
                      .splits = {.folds = {std::move(all)}},
                      .head = std::make_shared<SizeHead>(targets)};
  // Errors' sizes are mostly noise, so a leaf needs many rows, and few rows support few leaves.
  constexpr int rows_for_a_leaf = 500;
  const BoostedTrees trees({.name = "spreads",
                            .learning_rate = 0.15,
                            .leaves = std::clamp(static_cast<int>(rows.size()) / rows_for_a_leaf, 3, 8),
                            .min_leaf_rows = 30,
                            .l2 = 20,
                            .max_leaf_step = 2,
                            .bins = 32,
                            .stopping = {.max_steps = tree_count}});
  const FrozenEnsemble none;
  const FoldModel grown = run_job({.builder = trees, .problem = sizes, .previous_ensemble = none}).model;
  const Value inputs = model.graph.input(features_input, Shape::rows_of(model.columns.size()));
  std::vector<Value> by_law;
  for (std::size_t j = 0; j < targets; ++j)
    by_law.push_back(
        laws[j].log_spread(select_columns(inputs, {static_cast<std::int32_t>(inputs.width() - targets + j)})));
  model.output = sizes.head->predictions(model.graph.import(grown.graph, grown.logits) + concat(by_law)).id();
  return model;
}

double seconds_to_fit_a_row(const Schema& schema) {
  constexpr double to_screen_a_cell = 1e-8;
  constexpr double to_grow_on_a_cell = 1.5e-9;
  constexpr std::size_t row_cost_in_cells = 16;
  const std::size_t features = schema.features.size();
  const std::size_t targets = numeric_targets(schema).size();
  const std::size_t cells = (std::min(features, most_features) + targets + row_cost_in_cells) * (targets + 1) / 2;
  return to_grow_on_a_cell * static_cast<double>(cells * tree_count) +
         (features > most_features ? to_screen_a_cell * static_cast<double>(features) : 0);
}

}  // namespace adanet::conformal
