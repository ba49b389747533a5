#pragma once

#include "subnetworks/auto/families.h"

namespace adanet::automatic {

/// One iteration's candidates: the next of the portfolio, variations, longer runs or replays. None once time is up.
Builders plan_iteration(const GeneratorContext& context, const Families& families, bool may_derive);

}  // namespace adanet::automatic
