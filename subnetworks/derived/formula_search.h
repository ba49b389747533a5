#pragma once

#include "subnetworks/builder.h"
#include "subnetworks/derived/formulas.h"

namespace adanet::derived {

/// Up to `count` formulas that explain the fold's residuals, each beyond what those before it do.
Formulas search_formulas(const BuildContext& context, std::size_t count);

}  // namespace adanet::derived
