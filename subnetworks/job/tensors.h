#pragma once

#include <vector>

#include "adanet/graph/executor.h"
#include "subnetworks/builder.h"

namespace adanet {

/// The trained parameters, their gradients and the job's own batched values, as a training executor holds them.
std::vector<Tensor> tensors_of(const Executor& executor, NodeId loss, const BuildContext& context);

/// For each node, whether it depends on a trainable parameter. The others only prepare inputs, where NaN is no fault.
std::vector<bool> nodes_after_parameters(const Graph& graph);

}  // namespace adanet
