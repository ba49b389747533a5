#pragma once

// What boosted trees and forests have in common. Their option structs stay flat, so these work on either.

#include "adanet/base/error.h"
#include "adanet/graph/ops.h"
#include "adanet/options/declare.h"
#include "subnetworks/limits.h"
#include "subnetworks/trees/tree_sum.h"

namespace adanet::trees {

template <class Options>
void declare_shared(Options& self, OptionList& options) {
  options.add("name", self.name, "The candidate's name.");
  options.add("leaves", self.leaves, "The most leaves in a tree. The leaf that gains most is split first.")
      .between(2, most_leaves);
  options.add("max_depth", self.max_depth, "The most splits from a tree's root to a leaf. Unset: no limit.")
      .at_least(1);
  options.add("random_thresholds", self.random_thresholds,
              "Try one random threshold for each column, as extra trees do, instead of all of them.");
  options.add("bins", self.bins, "The most bins for a column's numbers.").between(2, most_bins - 1);
  options
      .add("one_hot_levels", self.one_hot_levels,
           "A category with at most this many levels is one-hot. Others become target statistics and a frequency.")
      .between(0, most_bins - 2);
  options
      .add("generated_features", self.generated_features,
           "Extra columns: random sums, differences, products and ratios of numbers, and crosses of categories.")
      .between(0, 10'000);
}

inline Problems check_tree_count(const Stopping& stopping) {
  if (stopping.max_steps.value_or(0) <= most_trees) return {};
  return {"`max_steps` is the number of trees, and the limit is " + std::to_string(most_trees)};
}

/// The same limit, for a candidate that leaves its steps to the search.
inline void require_tree_count(const std::string& candidate, const Stopping& stopping, const Problem& problem) {
  if (stopping.planned_steps(1, problem.max_iteration_steps) <= most_trees) return;
  throw InputError("search.max_iteration_steps is the number of trees for " + candidate + ", and the limit is " +
                   std::to_string(most_trees));
}

/// The settings that follow from the options above.
template <class Options>
TreeSumOptions shared_settings(const Options& options) {
  TreeSumOptions settings{
      .columns = {.bins = static_cast<std::size_t>(options.bins),
                  .one_hot_levels = static_cast<std::size_t>(options.one_hot_levels),
                  .generated_features = static_cast<std::size_t>(options.generated_features)},
      .growth = {.leaves = static_cast<std::size_t>(options.leaves), .random_thresholds = options.random_thresholds}};
  if (options.max_depth) settings.growth.max_depth = static_cast<std::size_t>(*options.max_depth);
  return settings;
}

/// Stands in for the trees until their train op is frozen.
inline Subnetwork constant_subnetwork(const BuildContext& context) {
  const Value logits = constant(context.graph(), {{context.logits_dimension()}}, context.constant_logits());
  return {.logits = for_each_row(logits, context.features())};
}

}  // namespace adanet::trees
