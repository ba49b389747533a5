#pragma once

#include "subnetworks/frozen.h"

namespace adanet {

/// The bytes of its parameters and of its ops' tables, such as a forest's. It copies the tables, so keep the answer.
std::size_t model_bytes(const FrozenSubnetwork& subnetwork);

}  // namespace adanet
