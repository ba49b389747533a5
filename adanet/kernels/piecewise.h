#pragma once

#include "adanet/base/matrix.h"

namespace adanet::kernels {

/// result = starts + Σ_k slopes[k] · (clamp(value, knots[k], knots[k + 1]) − knots[k]), and 0 for NaN. Every argument
/// has a column for each column of `values`.
void piecewise_linear(ConstView values, ConstView knots, ConstView slopes, std::span<const float> starts, View result);

/// The length of which a row of `count_reached`'s bounds is a multiple.
inline constexpr std::size_t bounds_step = 16;

/// For each value, how many of its column's row of `bounds` are at most it. NaN is never reached, and reaches none.
void count_reached(ConstView values, ConstView bounds, View counts);

}  // namespace adanet::kernels
