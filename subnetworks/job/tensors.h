#pragma once

#include <vector>

#include "adanet/graph/executor.h"
#include "subnetworks/builder.h"

namespace adanet {

/// The trained parameters, their gradients and the job's own batched values, as a training executor holds them.
std::vector<Tensor> tensors_of(const Executor& executor, NodeId loss, const BuildContext& context);

}  // namespace adanet
