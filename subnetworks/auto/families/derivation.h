#pragma once

// What `auto` knows of derived features, which any of its learners may be given.

#include "subnetworks/auto/families/mutation.h"
#include "subnetworks/derived/derived_features.h"
#include "subnetworks/generator.h"

namespace adanet::automatic {

inline constexpr Derivation underived{.formulas = 0, .target_means = 0};

Derivation derivation_of(const Report& report);

/// The table as a learner sees it, if all the features are found.
DataShape widened(DataShape data, Derivation derivation);
/// What a job spends before its learner starts, on a nominal machine. Only a fold's first has to search.
double seconds_to_derive(const DataShape& data, Derivation derivation, bool searches = true);

double bytes_to_derive(const DataShape& data, Derivation derivation);

void mutate(Derivation& derivation, Mutation& mutation);

}  // namespace adanet::automatic
