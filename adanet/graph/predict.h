#pragma once

#include "adanet/base/clock.h"
#include "adanet/graph/graph.h"

namespace adanet {

/// The input from which every model reads its encoded columns.
inline constexpr const char* features_input = "features";

/// A graph's `output` for every row of `features`, computed in blocks on all idle threads.
Matrix predict(const Graph& graph, NodeId output, ConstView features);

/// The same for the listed rows. Throws OutOfTime if the deadline comes first.
Matrix predict(const Graph& graph, NodeId output, ConstView features, std::span<const Row> rows,
               Deadline deadline = {});

}  // namespace adanet
