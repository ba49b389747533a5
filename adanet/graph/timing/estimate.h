#pragma once

// What predicting costs, estimated from the graph alone.

#include <span>

#include "adanet/graph/graph.h"
#include "adanet/graph/timing/pace.h"

namespace adanet {

/// The time that a row takes on one thread.
struct Microseconds {
  double in_batch = 0;
  double alone = 0;
};

/// What the ops behind `outputs` take.
Microseconds estimate_time(const Graph& graph, std::span<const NodeId> outputs, Pace pace);

}  // namespace adanet
