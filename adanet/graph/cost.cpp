#include "adanet/graph/cost.h"

#include "adanet/graph/op.h"

namespace adanet {

double microseconds_per_row(const Graph& graph, std::span<const NodeId> outputs) {
  double nanoseconds = 0;
  for (const NodeId id : graph.needed_for(outputs)) {
    if (const Node& node = graph.node(id); node.op) nanoseconds += node.op->nanoseconds_per_row(graph.input_shapes(id));
  }
  return nanoseconds / 1000;
}

}  // namespace adanet
