#pragma once

#include "adanet/graph/graph.h"

namespace adanet {

/// A graph rewritten to predict the same numbers faster. What depends only on parameters is worked out once, ops
/// are laid out both for batches and for a row alone, and work that folds or members repeat is done once. It can be
/// neither trained nor saved.
struct ServingGraph {
  /// The `outputs` must have a batch.
  ServingGraph(const Graph& source, std::span<const NodeId> outputs);

  Graph graph;
  /// The outputs side by side.
  NodeId output = 0;
};

}  // namespace adanet
