#include <algorithm>
#include <cmath>

#include "subnetworks/auto/families/learner_family.h"
#include "subnetworks/auto/families/tree_limits.h"
#include "subnetworks/trees/boosted_trees.h"
#include "subnetworks/trees/builders.h"

namespace adanet::automatic {
namespace {

// What a round costs on a nominal machine, for one logit. Several share their histograms' passes over the rows, so
// the cost grows with the root of their number.
constexpr double seconds_to_route_a_row = 2e-9;
constexpr double seconds_to_add_a_cell = 2e-10;
constexpr double seconds_to_scan_a_bin = 8e-10;
/// A category becomes several columns of statistics or indicators.
constexpr std::size_t columns_for_a_category = 3;

// A run's *distance* is its rounds times its learning rate, which to reach the best loss is about the same at any rate.
constexpr double distance_when_unknown = 25;
/// Beyond this many trees a lower rate adds little but size to the model.
constexpr double most_planned_rounds = 1200;
/// A random threshold makes about half the progress of the best one.
constexpr double slowness_of_random_thresholds = 2;

double seconds_per_round(const BoostedTreesOptions& options, const DataShape& data) {
  const double columns = options.column_fraction *
                         static_cast<double>(data.numeric_columns + columns_for_a_category * data.categorical_columns +
                                             options.generated_features);
  const double rows = options.row_fraction * static_cast<double>(data.training_rows);
  const double outputs = std::sqrt(static_cast<double>(data.logits_dimension));
  return outputs * (rows * std::log2(options.leaves) * (seconds_to_route_a_row + seconds_to_add_a_cell * columns) +
                    seconds_to_scan_a_bin * options.bins * options.leaves * columns);
}

/// What a job needs to come near its best.
double seconds_for_fair_boosting(const BoostedTreesOptions& options, const DataShape& data) {
  constexpr double fair_rounds = 100;
  constexpr double fair_random_rounds = 300;
  return (options.random_thresholds ? fair_random_rounds : fair_rounds) * seconds_per_round(options, data);
}

double distance_to_go(const BoostedTreesOptions& options, const Trial& like, const BoostedTreesOptions& theirs) {
  constexpr double further_if_cut_short = 1.5;
  double distance = static_cast<double>(like.report->best_steps) * theirs.learning_rate;
  distance *= std::sqrt(static_cast<double>(theirs.leaves) / options.leaves);
  if (options.random_thresholds != theirs.random_thresholds)
    distance *= options.random_thresholds ? slowness_of_random_thresholds : 1 / slowness_of_random_thresholds;
  return like.wanted_more() ? further_if_cut_short * distance : distance;
}

/// Trees grow with the root of the rows, so that their leaves do too.
int leaves_for(const DataShape& data) {
  constexpr double root_of_rows_per_leaf = 3.5;
  constexpr double fewest = 8;
  constexpr double most = 96;
  const double rows_by_class =
      static_cast<double>(data.training_rows) * std::sqrt(static_cast<double>(data.logits_dimension));
  return static_cast<int>(std::clamp(std::sqrt(rows_by_class) / root_of_rows_per_leaf, fewest, most));
}

/// Leaving columns out guards against overfitting, which a long table has little of. There it is only worth the time
/// that it saves once the columns cost more than routing the rows does.
double column_fraction_for(const DataShape& data, double usual) {
  constexpr double cheap_columns = 24;
  constexpr double most = 0.8;
  const auto columns = static_cast<double>(data.numeric_columns + columns_for_a_category * data.categorical_columns);
  return is_long(data) ? std::clamp(std::round(100 * cheap_columns / columns) / 100, usual, most) : usual;
}

/// Boosting that suits most tables.
BoostedTreesOptions general_boosting(const DataShape& data) {
  // With so few, a tree that sees half of them often lacks one that matters.
  constexpr std::size_t few_columns = 8;
  return {.name = "boosted_trees",
          .leaves = leaves_for(data),
          .min_leaf_rows = data.training_rows < few_training_rows ? 5 : 10,
          .l2 = 0.3,
          .column_fraction =
              data.numeric_columns + data.categorical_columns > few_columns ? column_fraction_for(data, 0.55) : 0.8};
}

/// With random thresholds and generated features, which follow smooth and slanted boundaries.
BoostedTreesOptions random_boosting(const DataShape& data) {
  constexpr std::size_t many_columns = 40;
  // With fewer rows the time goes on bins, and random thresholds gain nothing from fine ones.
  constexpr std::size_t rows_for_fine_bins = 5000;
  BoostedTreesOptions options = general_boosting(data);
  options.name = "random_boosted_trees";
  options.leaves = options.leaves * 3 / 2;
  options.min_leaf_rows = 3;
  options.column_fraction = data.numeric_columns + data.categorical_columns > many_columns ? 0.3 : 0.5;
  if (data.training_rows < rows_for_fine_bins) options.bins = 64;
  options.random_thresholds = true;
  options.generated_features = generated_features_for(data);
  return options;
}

/// With the best thresholds on generated features.
BoostedTreesOptions generated_boosting(const DataShape& data) {
  BoostedTreesOptions options = general_boosting(data);
  options.name = "generated_boosted_trees";
  options.column_fraction = 0.35;
  options.generated_features = generated_features_for(data);
  return options;
}

/// Of small trees, for effects that mostly add up.
BoostedTreesOptions shallow_boosting(const DataShape& data) {
  // From here on, small trees hardly overfit, and sampling rows has nothing to mend.
  constexpr std::size_t ample_rows = 10'000;
  BoostedTreesOptions options = general_boosting(data);
  options.name = "shallow_boosted_trees";
  options.leaves = std::max(3, options.leaves / 4);
  options.column_fraction = column_fraction_for(data, 0.4);
  options.row_fraction = data.training_rows < ample_rows ? 0.7 : 1;
  return options;
}

/// In checks. Early stopping waits for a share of the distance, so that it means the same at any rate.
std::int64_t patience_for(double distance, double learning_rate, std::int64_t check_every) {
  constexpr double share_of_distance = 0.25;
  constexpr double beside_share = 1.5;
  constexpr double shortest_wait = 2;
  constexpr double longest_wait = 15;
  constexpr std::int64_t fewest_checks = 2;
  const double wait = std::clamp(share_of_distance * distance + beside_share, shortest_wait, longest_wait);
  return std::llround(wait / learning_rate) / check_every + fewest_checks;
}

}  // namespace

class Boosting final : public LearnerFamily<BoostedTrees, BoostedTreesOptions> {
 public:
  std::string_view type() const override { return "boosted_trees"; }

  std::vector<Recipe> portfolio(const Standing& standing) const override {
    // With less of the ensemble's weight, boosting has shown that it does not suit the table.
    constexpr double least_useful_share = 0.05;
    const DataShape& data = standing.data;
    std::vector<Recipe> recipes;
    const auto offer = [&](int rank, BoostedTreesOptions options, Derivation derivation = underived) {
      if (!derivation.is_empty()) {
        options.column_fraction = std::min(options.column_fraction, 0.4);
        options.generated_features = 0;
      }
      if (standing.affords_deriving(derivation, seconds_for_fair_boosting(options, widened(data, derivation))))
        recipes.push_back(recipe(rank, options, standing.best, standing, derivation));
    };
    if (standing.best != nullptr && standing.share <= least_useful_share) return recipes;
    offer(10, general_boosting(data), {.formulas = 24, .target_means = 24});
    // However short the time, one tree model is tried, and first.
    if (data.logits_dimension < many_logits && recipes.empty())
      recipes.push_back(recipe(0, general_boosting(data), standing.best, standing));
    offer(30, random_boosting(data));
    offer(70, shallow_boosting(data), {.formulas = 12, .target_means = 12});
    if (data.numeric_columns > 1) offer(130, generated_boosting(data));
    // With no derived features, these can take the most rows.
    offer(is_long(data) ? 25 : 140, general_boosting(data));
    offer(is_long(data) ? 26 : 160, shallow_boosting(data));
    return recipes;
  }

  std::shared_ptr<const Builder> replay(const Trial& rehearsal) const override {
    BoostedTreesOptions options = options_of(rehearsal);
    options.stopping = rehearsal.stopping_at_best();
    return make_replay(std::move(options), rehearsal);
  }

  // Even one that converged would end a little lower at a lower rate.
  bool would_use_more_time(const Trial& trial) const override {
    constexpr double low_enough_rate = 0.04;
    return trial.wanted_more() || options_of(trial).learning_rate > low_enough_rate;
  }

  void check(const Problem& problem) const override { trees::require_tree_count("the auto generator", {}, problem); }

 private:
  void mutate(BoostedTreesOptions& options, const DataShape& data, Mutation& mutation) const override {
    // Categories can be crossed even where there are no numbers to combine.
    constexpr int fewest_with_crosses = 20;
    mutation.scale(options.leaves, 2.5, 2, 255);
    mutation.scale(options.min_leaf_rows, 4, 1, 100);
    mutation.scale(options.l2, 8, 0.03, 50);
    mutation.scale(options.column_fraction, 1.8, 0.1, 1);
    mutation.redraw(options.split_column_fraction, {0.25, 0.5, 1});
    mutation.redraw(options.row_fraction, {0.5, 0.7, 0.85, 1});
    mutation.redraw(options.random_thresholds, {false, true});
    const int generated =
        std::max(generated_features_for(data), data.categorical_columns > 1 ? fewest_with_crosses : 0);
    mutation.redraw(options.generated_features, {0, generated / 2, generated, 2 * generated});
    if (data.categorical_columns > 0) mutation.redraw(options.one_hot_levels, {8, 32, 64});
  }

  // More rows are worth having only with the rounds to learn what they show.
  Needs needs(const BoostedTreesOptions& options, const DataShape& data) const override {
    constexpr double ample = 3;
    return {ample * seconds_for_fair_boosting(options, data), bytes_for_trees(data, options.generated_features)};
  }

  /// Sets the lowest learning rate that would converge in time.
  void fit_to_budget(BoostedTreesOptions& options, const Trial* like, const DataShape& data,
                     const JobBudget& budget) const override {
    // A first trial should end soon, since others learn their distance from it.
    constexpr double lowest_first_rate = 0.05;
    constexpr double lowest_floor = 0.015;
    constexpr double highest_floor = 0.1;
    constexpr double highest_stable_rate = 0.3;
    // Early stopping needs some rounds past the best to be sure of it.
    constexpr double distance_margin = 1.3;
    // In a timed search the clock ends the job, in case the estimate was too careful.
    constexpr double timed_rounds_margin = 4;
    constexpr double fewest_rounds = 20;
    constexpr double most_rounds = 2.5 * most_planned_rounds;

    double round_seconds = seconds_per_round(options, data);
    double distance = distance_when_unknown;
    double lowest_rate = lowest_first_rate;
    if (like != nullptr) {
      const BoostedTreesOptions theirs = options_of(*like);
      if (like->seconds_per_step) round_seconds *= *like->seconds_per_step / seconds_per_round(theirs, like->data);
      const double more_rows = static_cast<double>(data.training_rows) / static_cast<double>(like->data.training_rows);
      distance = distance_to_go(options, *like, theirs) * std::pow(more_rows, 0.25);
      lowest_rate = std::clamp(distance / most_planned_rounds, lowest_floor, highest_floor);
    }
    const double affordable = budget.seconds / round_seconds;
    const double storable = affordable_leaves(data) / options.leaves;
    const double rounds = budget.steps ? static_cast<double>(*budget.steps) : std::min(affordable, storable);
    const double rate = std::clamp(distance_margin * distance / rounds, lowest_rate, highest_stable_rate);
    options.learning_rate = std::round(1000 * rate) / 1000;  // three decimals read better in reports

    const double allowed = std::min(budget.timed ? timed_rounds_margin * affordable : affordable, storable);
    budget.limit(options.stopping, std::clamp(allowed, fewest_rounds, most_rounds));
    // A check of several logits costs more.
    const std::int64_t check_every = data.logits_dimension > 1 ? 4 : 2;
    options.stopping.check_every = check_every;
    options.stopping.patience = patience_for(distance, options.learning_rate, check_every);
  }
};

template const Family& the_family<Boosting>();

}  // namespace adanet::automatic
