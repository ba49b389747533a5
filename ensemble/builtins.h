#pragma once

#include "adanet/registry/registry.h"

namespace adanet {

/// Adds the built-in strategies and ensemblers.
void register_ensembles(Registry& registry);

}  // namespace adanet
