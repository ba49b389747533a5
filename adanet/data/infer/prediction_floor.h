#pragma once

#include <optional>

#include "adanet/data/schema.h"

namespace adanet {

/// `Target::floor` for a target that has its scale, and whose smallest number is `least`. It is above 0 if that is.
/// Nothing if that is negative, or so far from 0 that no model would get there.
std::optional<double> prediction_floor(const Target& target, double least);

}  // namespace adanet
