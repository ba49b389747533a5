#pragma once

#include "subnetworks/auto/families/family.h"

namespace adanet::automatic {

using Families = std::vector<const Family*>;

Families built_in_families();

}  // namespace adanet::automatic
