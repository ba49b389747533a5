#pragma once

#include "adanet/base/clock.h"
#include "adanet/graph/graph.h"

namespace adanet {

/// The input from which every model reads its encoded columns.
inline constexpr const char* features_input = "features";

/// The rows to predict at a time: enough to repay loading a layer's weights or a tree, and few enough that the values
/// stay in the cache, or for a very wide graph in memory.
std::size_t block_rows(const Graph& graph, NodeId output);

/// The floats that the ops behind `outputs` write for one row, working space included.
std::size_t floats_per_row(const Graph& graph, std::span<const NodeId> outputs);

/// A graph's `output` for every row of `features`, computed in blocks on all idle threads.
Matrix predict(const Graph& graph, NodeId output, ConstView features);

/// The same for the listed rows. Throws OutOfTime if the deadline comes first.
Matrix predict(const Graph& graph, NodeId output, ConstView features, std::span<const Row> rows,
               Deadline deadline = {});

}  // namespace adanet
