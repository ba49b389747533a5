#pragma once

#include "subnetworks/builder.h"
#include "subnetworks/derived/formulas.h"

namespace adanet::derived {

/// Up to `count` formulas that explain the fold's residuals, each beyond what those before it do.
Formulas search_formulas(const BuildContext& context, std::size_t count);
/// The same without means within categories, so that the formulas hold nothing of the rows.
Formulas search_arithmetic(const BuildContext& context, std::size_t count);

}  // namespace adanet::derived
