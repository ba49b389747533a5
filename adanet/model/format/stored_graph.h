#pragma once

#include "adanet/graph/graph.h"

namespace adanet {
namespace stored {
class Graph;
}

void store_graph(const Graph& graph, stored::Graph& message);

/// Rebuilds the graph op by op, so every shape rule checks it. Throws a GraphError if one fails.
Graph load_graph(const stored::Graph& message);

}  // namespace adanet
