#pragma once

#include <vector>

#include "subnetworks/builder.h"

namespace adanet {

/// The values that a loss reads from earlier members, computed once for all rows so that no step runs those members.
struct FrozenInputs {
  std::vector<NodeId> nodes;
  std::vector<Matrix> values;
};

/// Those that would pass the job's `cache_bytes` are left out, and so are recomputed in every step.
FrozenInputs compute_frozen_inputs(const TrainContext& context, Value loss);

}  // namespace adanet
