#pragma once

#include <vector>

#include "adanet/graph/graph.h"
#include "subnetworks/problem.h"

namespace adanet {

/// What to add to each of the `logits` of a graph of refits, so that they are neither high nor low on the latest rows.
///
/// A mixture is fitted to folds that lag behind the rows they predict, and makes up for any drift in between. Refits do
/// not lag, so under the same mixture they would overshoot by as much.
std::vector<double> shift_to_latest_level(const Problem& problem, const Graph& graph, NodeId logits);

}  // namespace adanet
