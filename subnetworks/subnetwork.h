#pragma once

#include "adanet/graph/graph.h"
#include "adanet/options/setting.h"

namespace adanet {

/// What a builder makes.
struct Subnetwork {
  /// May stay unset in a model that has no layers.
  Value last_layer;
  Value logits;
  /// r in the ensemble's penalty (λ·r + β)·|w|.
  double complexity = 0;
  /// Anything that builders and generators of later iterations should know.
  Setting shared;
};

}  // namespace adanet
