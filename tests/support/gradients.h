#pragma once

#include "adanet/graph/graph.h"
#include "tests/support/checks.h"

namespace adanet::testing {

/// Compares the backward pass with central differences, for every value of every trainable parameter of the graph.
/// Dropout draws the same mask in each pass. `features`, the graph's only input, has one row for each of the batch.
Verdict gradients_match_differences(Value loss, ConstView features, float step = 1e-2F);

}  // namespace adanet::testing
