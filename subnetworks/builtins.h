#pragma once

#include "adanet/registry/registry.h"

namespace adanet {

/// Adds the built-in optimizers, builders and generators.
void register_subnetworks(Registry& registry);

}  // namespace adanet
