#pragma once

// Ops that stand in for others whose parameters are fixed. They give the same numbers, and have a layout of their own
// for a row alone.

#include <optional>

#include "adanet/base/layer_kinds.h"
#include "adanet/graph/graph.h"

namespace adanet {

/// `affine`, whose result has the shape `output`, and any activation after it.
Value fused_dense(Value x, const Floats& weights, const Floats& bias, std::optional<Activation> activation,
                  const Shape& output);

/// `periodic_embedding`.
Value fixed_periodic_embedding(Value x, const Floats& frequencies, const Floats& phases, const Floats& mixes);

}  // namespace adanet
