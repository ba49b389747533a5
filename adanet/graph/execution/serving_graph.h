#pragma once

#include "adanet/graph/graph.h"

namespace adanet {

/// A graph rewritten to predict the same numbers faster. Dense layers have their weights packed and their activations
/// fused, and work that folds or members repeat is done once. It can be neither trained nor saved.
struct ServingGraph {
  /// The `outputs` must have a batch.
  ServingGraph(const Graph& source, std::span<const NodeId> outputs);

  Graph graph;
  /// The outputs side by side.
  NodeId output = 0;
};

}  // namespace adanet
