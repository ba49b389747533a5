#pragma once

#include <vector>

#include "adanet/graph/graph.h"

namespace adanet {

/// Copies parts of one graph into another, each node once. Ops and parameters' values are shared, not duplicated.
class Copier {
 public:
  /// Ops keep their names only in a target that has no nodes yet.
  Copier(const Graph& source, Graph& target);

  /// Makes `value` of the target stand for a node of the source from now on.
  void replace(NodeId id, Value value) { copies_.at(id) = value; }
  /// The target's value for a node, after copying whatever that needs and the target lacks.
  Value copy(NodeId id);

 private:
  Value copy_alone(NodeId id);

  const Graph& source_;
  Graph& target_;
  bool keeps_names_;
  std::vector<Value> copies_;
};

}  // namespace adanet
