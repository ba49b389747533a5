#pragma once

#include <cstdint>
#include <span>

#include "adanet/base/matrix.h"

namespace adanet::kernels {

/// result = factor · values
void scale(float factor, std::span<const float> values, std::span<float> result);
/// sums += factor · values
void add_scaled(float factor, std::span<const float> values, std::span<float> sums);

void sum_rows(ConstView values, std::span<float> sums);
double dot(std::span<const float> a, std::span<const float> b);

/// Its square is finite.
inline constexpr float largest_standard_score = 1e15F;

/// See `adanet::standardize`. `inverse_clip` is 0 for no clipping.
void standardize(ConstView values, std::span<const float> centres, std::span<const float> factors, float inverse_clip,
                 View result);

/// Fills `mask` with 0 at `rate` and 1 / (1 − rate) elsewhere, and sets result = values · mask.
void drop(std::span<const float> values, float rate, std::uint32_t seed, std::span<float> mask,
          std::span<float> result);

/// The sum of the squared differences, none of which counts for more than 1.
float capped_distance(std::span<const float> a, std::span<const float> b);

}  // namespace adanet::kernels
