#pragma once

// Features that are a target over again. New rows will lack them, and a model that has them learns nothing else.

#include "adanet/data/dataset.h"
#include "adanet/data/schema.h"

namespace adanet {

/// Whether nothing in the rows speaks against the feature being a copy of the target. For most features, a few do.
bool may_copy_target(const Schema& schema, const Dataset& data, std::size_t feature, std::size_t target);

/// Whether the feature recodes the target's classes one to one, or is its number in other units, or a logarithm or
/// power of it, with no error but that of rounding. Some of its cells may be missing.
bool copies_target(const Schema& schema, const Dataset& data, std::size_t feature, std::size_t target);

}  // namespace adanet
