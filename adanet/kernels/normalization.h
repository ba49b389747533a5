#pragma once

#include <span>

#include "adanet/base/matrix.h"

namespace adanet::kernels {

/// result = (value − mean) / √(variance + epsilon) · scale + offset, with a scale and an offset for each column.
struct Normalization {
  std::span<const float> scales;
  std::span<const float> offsets;
  float epsilon = 0;
};

/// Where a backward pass writes. The gradient of the values may be empty.
struct NormalizationGradients {
  View values;
  std::span<float> scales;
  std::span<float> offsets;
};

/// Writes each column's mean to the first row of `moments`, and its variance to the second.
void column_moments(ConstView values, View moments);

void normalize_columns(const Normalization& how, ConstView values, ConstView moments, View result);
/// For `moments` that are those of `values`.
void normalize_columns_backward(const Normalization& how, ConstView values, ConstView moments,
                                ConstView result_gradient, const NormalizationGradients& gradients);

/// Each row by its own mean and variance.
void normalize_rows(const Normalization& how, ConstView values, View result);
void normalize_rows_backward(const Normalization& how, ConstView values, ConstView result_gradient,
                             const NormalizationGradients& gradients);

}  // namespace adanet::kernels
