#pragma once

#include "adanet/graph/ops/forest.h"
#include "subnetworks/monotone/drift.h"

namespace adanet {

/// The drifts of the trees' outputs. A row that moves can change its leaf only by crossing a split, so it is enough to
/// compare the range of the leaves on one side of each split with that on the other.
Drifts forest_drifts(const ForestTables& tables, std::span<const Drift> inputs);

}  // namespace adanet
