#pragma once

#include "subnetworks/derived/derived_features.h"
#include "subnetworks/wrappers/other_table.h"

namespace adanet::derived {

/// A job's table with derived features after its own. A training row's target means come from other rows.
OtherTable wider_table(const BuildContext& context, const Derivation& derivation);

}  // namespace adanet::derived
