#pragma once

#include "subnetworks/generator.h"

namespace adanet::automatic {

/// What a job needs, on a nominal machine, for a network to be worth training. It is the planner's measure of how
/// large a table is.
double seconds_for_a_fair_network(const DataShape& data);

}  // namespace adanet::automatic
