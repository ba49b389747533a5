#pragma once

#include "adanet/base/matrix.h"

namespace adanet::kernels {

/// result = starts + Σ_k slopes[k] · (clamp(value, knots[k], knots[k + 1]) − knots[k]), and 0 for NaN. Every argument
/// has a column for each column of `values`.
void piecewise_linear(ConstView values, ConstView knots, ConstView slopes, std::span<const float> starts, View result);

}  // namespace adanet::kernels
