#include "subnetworks/trees/forest.h"

#include <algorithm>
#include <cmath>

#include "subnetworks/auto/families/learner_family.h"
#include "subnetworks/auto/families/tree_limits.h"

namespace adanet::automatic {

/// Poor alone, but their errors differ from the other families'.
class Forests final : public LearnerFamily<Forest, ForestOptions> {
 public:
  std::string_view type() const override { return "forest"; }

  std::vector<Recipe> portfolio(const Standing& standing) const override {
    if (!standing.affords_sample(seconds_to_settle(standing.data))) return {};
    const DataShape& data = standing.data;
    // The leaves that a model can hold are too few for a long table.
    const int delay = is_long(data) ? 200 : 0;
    std::vector<Recipe> recipes{recipe(delay + 45, {.name = "extra_trees", .leaves = 2048}, nullptr, standing)};
    // Grown in full, it recalls a row that recurs. Target means would differ between training and recalling.
    const Derivation formulas{.formulas = 16, .target_means = 0};
    if (standing.affords_deriving(formulas, 2 * seconds_to_settle(data))) {
      ForestOptions full{.name = "extra_trees", .leaves = 4096};
      full.min_leaf_rows = 1;
      recipes.push_back(recipe(delay + 75, full, nullptr, standing, formulas));
    }
    return recipes;
  }

  // Their mean settles, and further trees add only size.
  bool would_use_more_time(const Trial& /*trial*/) const override { return false; }

 private:
  /// On a nominal machine.
  static double seconds_to_settle(const DataShape& data) {
    constexpr double trees = 30;
    constexpr double seconds_per_row = 4e-7;
    return trees * seconds_per_row * static_cast<double>(data.training_rows) * std::pow(data.logits_dimension, 0.25);
  }

  Needs needs(const ForestOptions& options, const DataShape& data) const override {
    return {2 * seconds_to_settle(data), bytes_for_trees(data, options.generated_features)};
  }

  void mutate(ForestOptions& options, const DataShape& data, Mutation& mutation) const override {
    mutation.redraw(options.random_thresholds, {false, true, true});
    mutation.redraw(options.min_leaf_rows, {1, 2, 4, 8});
    mutation.redraw(options.split_column_fraction, {0.15, 0.3, 0.6, 1});
    mutation.redraw(options.generated_features, {0, generated_features_for(data)});
  }

  void fit_to_budget(ForestOptions& options, const Trial* /*like*/, const DataShape& data,
                     const JobBudget& budget) const override {
    // The folds are averaged too, but each must be steady enough alone for its held-out outputs.
    constexpr double trees_in_all_folds = 400;
    constexpr double fewest_trees = 50;
    constexpr double enough_trees = 100;
    const double trees = std::clamp(trees_in_all_folds / static_cast<double>(data.folds), fewest_trees, enough_trees);
    budget.limit(options.stopping, trees);
    options.leaves = static_cast<int>(std::clamp<double>(affordable_leaves(data) / trees, 2, options.leaves));
  }
};

template const Family& the_family<Forests>();

}  // namespace adanet::automatic
