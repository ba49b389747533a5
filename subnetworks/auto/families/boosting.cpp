#include "subnetworks/auto/families/boosting.h"

#include <algorithm>
#include <cmath>

#include "adanet/options/declare.h"

namespace adanet {
namespace {

// Beyond this many trees a lower rate adds little but size to the model.
constexpr double most_planned_rounds = 1200;

/// How many leaves each fold of a candidate may have in all. Every leaf holds a value for each logit.
double affordable_leaves(const DataShape& data) {
  constexpr double most_bytes = 25e6;  // in memory, and several times less in the model file
  return most_bytes / static_cast<double>(data.folds * sizeof(float) * (3 + data.logits_dimension));
}

double nominal_seconds_per_round(const BoostedTreesOptions& options, const DataShape& data) {
  const double columns =
      options.column_fraction *
      static_cast<double>(data.numeric_columns + 3 * data.categorical_columns + options.generated_features);
  const double rows = options.row_fraction * static_cast<double>(data.training_rows);
  const double outputs = std::sqrt(static_cast<double>(data.logits_dimension));
  return outputs * (rows * std::log2(options.leaves) * (2e-9 + 2e-10 * columns) +
                    8e-10 * options.bins * options.leaves * columns);
}

// Rounds times the learning rate: about the same at any rate.
double distance_to_go(const BoostedTreesOptions& options, const Trial& like, const BoostedTreesOptions& theirs) {
  double distance = static_cast<double>(like.report->best_steps) * theirs.learning_rate;
  distance *= std::sqrt(static_cast<double>(theirs.leaves) / options.leaves);
  if (options.random_thresholds != theirs.random_thresholds) distance *= options.random_thresholds ? 2 : 0.5;
  return like.wanted_more() ? 1.5 * distance : distance;
}

int generated_for(const DataShape& data) {
  return data.numeric_columns < 2 ? 0 : static_cast<int>(std::min<std::size_t>(3 * data.numeric_columns, 40));
}

int leaves_for(const DataShape& data) {
  const double rows_by_class =
      static_cast<double>(data.training_rows) * std::sqrt(static_cast<double>(data.logits_dimension));
  return static_cast<int>(std::clamp(std::sqrt(rows_by_class) / 3.5, 8.0, 96.0));
}

}  // namespace

BoostedTreesOptions general_boosting(const DataShape& data) {
  return {.name = "boosted_trees",
          .leaves = leaves_for(data),
          .min_leaf_rows = data.training_rows < 2000 ? 5 : 10,
          .l2 = 0.3,
          .column_fraction = data.numeric_columns + data.categorical_columns > 8 ? 0.55 : 0.8};
}

BoostedTreesOptions random_boosting(const DataShape& data) {
  BoostedTreesOptions options = general_boosting(data);
  options.name = "random_boosted_trees";
  options.leaves = options.leaves * 3 / 2;
  options.min_leaf_rows = 3;
  options.column_fraction = data.numeric_columns + data.categorical_columns > 40 ? 0.3 : 0.5;
  // With few rows the time goes on bins, and random thresholds gain nothing from fine ones.
  if (data.training_rows < 5000) options.bins = 64;
  options.random_thresholds = true;
  options.generated_features = generated_for(data);
  return options;
}

BoostedTreesOptions generated_boosting(const DataShape& data) {
  BoostedTreesOptions options = general_boosting(data);
  options.name = "generated_boosted_trees";
  options.column_fraction = 0.35;
  options.generated_features = generated_for(data);
  return options;
}

BoostedTreesOptions shallow_boosting(const DataShape& data) {
  BoostedTreesOptions options = general_boosting(data);
  options.name = "shallow_boosted_trees";
  options.leaves = std::max(3, options.leaves / 4);
  options.column_fraction = 0.4;
  options.row_fraction = data.training_rows < 10'000 ? 0.7 : 1;
  return options;
}

ForestOptions extra_trees() { return {.name = "extra_trees", .leaves = 2048}; }

void mutate(BoostedTreesOptions& options, const DataShape& data, Mutation& mutation) {
  mutation.scale(options.leaves, 2.5, 2, 255);
  mutation.scale(options.min_leaf_rows, 4, 1, 100);
  mutation.scale(options.l2, 8, 0.03, 50);
  mutation.scale(options.column_fraction, 1.8, 0.1, 1);
  mutation.redraw(options.split_column_fraction, {0.25, 0.5, 1});
  mutation.redraw(options.row_fraction, {0.5, 0.7, 0.85, 1});
  mutation.redraw(options.random_thresholds, {false, true});
  const int generated = data.categorical_columns > 1 ? std::max(generated_for(data), 20) : generated_for(data);
  mutation.redraw(options.generated_features, {0, generated / 2, generated, 2 * generated});
  if (data.categorical_columns > 0) mutation.redraw(options.one_hot_levels, {8, 32, 64});
}

void mutate(ForestOptions& options, const DataShape& data, Mutation& mutation) {
  mutation.redraw(options.random_thresholds, {false, true, true});
  mutation.redraw(options.min_leaf_rows, {1, 2, 4, 8});
  mutation.redraw(options.split_column_fraction, {0.15, 0.3, 0.6, 1});
  mutation.redraw(options.generated_features, {0, generated_for(data)});
}

void fit_to_effort(BoostedTreesOptions& options, const Trial* like, const DataShape& data, const Effort& effort) {
  double seconds_per_round = nominal_seconds_per_round(options, data);
  double distance = 25;
  double lowest_rate = 0.05;
  if (like != nullptr) {
    const auto theirs = from_setting<BoostedTreesOptions>(like->report->hparams);
    if (like->seconds_per_step) seconds_per_round *= *like->seconds_per_step / nominal_seconds_per_round(theirs, data);
    distance = distance_to_go(options, *like, theirs);
    lowest_rate = std::clamp(distance / most_planned_rounds, 0.015, 0.1);
  }
  const double affordable = effort.seconds / seconds_per_round;
  const double storable = affordable_leaves(data) / options.leaves;
  const double rounds = effort.steps ? static_cast<double>(*effort.steps) : std::min(affordable, storable);
  options.learning_rate = std::round(1000 * std::clamp(1.3 * distance / rounds, lowest_rate, 0.3)) / 1000;
  // In a timed search the clock ends the job, in case the estimate was too careful.
  const double most_rounds = std::min(effort.timed ? 4 * affordable : affordable, storable);
  effort.limit(options.stopping, std::clamp(most_rounds, 20.0, 2.5 * most_planned_rounds));
  options.stopping.check_every = data.logits_dimension > 1 ? 4 : 2;
  options.stopping.patience = std::llround(std::clamp(0.25 * distance + 1.5, 2.0, 15.0) / options.learning_rate) /
                                  *options.stopping.check_every +
                              2;
}

void fit_to_effort(ForestOptions& options, const Trial* /*like*/, const DataShape& data, const Effort& effort) {
  const double trees = std::clamp(400 / static_cast<double>(data.folds), 50.0, 100.0);
  effort.limit(options.stopping, trees);
  options.leaves = static_cast<int>(std::clamp<double>(affordable_leaves(data) / trees, 2, options.leaves));
}

void replay(BoostedTreesOptions& options, const Trial& rehearsal) { stop_at_best(options.stopping, rehearsal); }

double seconds_for_fair_boosting(const BoostedTreesOptions& options, const DataShape& data) {
  return (options.random_thresholds ? 300 : 100) * nominal_seconds_per_round(options, data);
}

double seconds_for_a_fair_forest(const DataShape& data) {
  return 30 * 4e-7 * static_cast<double>(data.training_rows) * std::pow(data.logits_dimension, 0.25);
}

}  // namespace adanet
