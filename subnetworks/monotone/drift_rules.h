#pragma once

#include <memory>

#include "adanet/graph/op.h"
#include "subnetworks/monotone/drift.h"

namespace adanet {

/// What is known of a node's value.
struct Knowledge {
  Drifts drifts;
  /// Its numbers, if they follow from the parameters alone.
  std::shared_ptr<const Floats> fixed;
  /// Whether moving may turn a number into NaN, as it may under a logarithm.
  bool may_vanish = false;

  bool moves() const;
};

/// An op, and what is known of its inputs.
struct Application {
  const Op& op;
  std::vector<const Knowledge*> inputs;
  std::vector<Shape> shapes;
  Shape result;
};

/// What follows for its result. An op that has no rule here may move it both ways.
Knowledge deduce(const Application& applied);

}  // namespace adanet
