#pragma once

// The networks that `auto` proposes.

#include "subnetworks/auto/families/trials.h"
#include "subnetworks/networks/dnn.h"

namespace adanet {

/// A network that suits most tables.
DnnOptions general_network(const DataShape& data);
/// One that finds fine detail along single columns.
DnnOptions detailed_network(const DataShape& data);
/// One without numeric embeddings, which sees the numbers' own spacing, for smooth functions of many columns.
DnnOptions smooth_network(const DataShape& data);
/// One with next to no regularisation and a long run, for targets with little noise.
DnnOptions exact_network(const DataShape& data);

void mutate(DnnOptions& options, const DataShape& data, Mutation& mutation);

/// Sets the steps, and with time to spare the width, from how `like` trained. Without one, a
/// `max_steps` in the options says how many are wanted.
void fit_to_effort(DnnOptions& options, const Trial* like, const DataShape& data, const Effort& effort);

/// Repeats the steps of `rehearsal`, whose options these are, up to its best.
void replay(DnnOptions& options, const Trial& rehearsal);

/// What a job needs, on a nominal machine, for a network to be worth training.
double seconds_for_a_fair_network(const DataShape& data);

}  // namespace adanet
