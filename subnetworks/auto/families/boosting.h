#pragma once

// The tree models that `auto` proposes.

#include "subnetworks/auto/families/trials.h"
#include "subnetworks/trees/boosted_trees.h"
#include "subnetworks/trees/forest.h"

namespace adanet {

/// Boosting that suits most tables.
BoostedTreesOptions general_boosting(const DataShape& data);
/// With random thresholds and generated features, which follow smooth and slanted boundaries.
BoostedTreesOptions random_boosting(const DataShape& data);
/// With the best thresholds on generated features.
BoostedTreesOptions generated_boosting(const DataShape& data);
/// Of small trees, for effects that mostly add up.
BoostedTreesOptions shallow_boosting(const DataShape& data);
ForestOptions extra_trees();

void mutate(BoostedTreesOptions& options, const DataShape& data, Mutation& mutation);
void mutate(ForestOptions& options, const DataShape& data, Mutation& mutation);

/// Sets the lowest learning rate that would converge in time, going by how `like` trained. It may be null.
void fit_to_effort(BoostedTreesOptions& options, const Trial* like, const DataShape& data, const Effort& effort);
void fit_to_effort(ForestOptions& options, const Trial* like, const DataShape& data, const Effort& effort);

/// Repeats the rounds of `rehearsal`, whose options these are, up to its best.
void replay(BoostedTreesOptions& options, const Trial& rehearsal);

/// What a job needs, on a nominal machine, for boosting to come near its best.
double seconds_for_fair_boosting(const BoostedTreesOptions& options, const DataShape& data);
/// What a job needs, on a nominal machine, for a forest's mean to settle.
double seconds_for_a_fair_forest(const DataShape& data);

}  // namespace adanet
