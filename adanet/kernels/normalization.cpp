#include "adanet/kernels/normalization.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/normalization.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {
namespace {

/// Calls `body` with some columns and the offsets at which a block of rows begins and ends. What a column needs then
/// stays in registers, the block stays in the cache, and sums made block by block lose little to rounding.
template <class Body>
HWY_INLINE void for_each_block(ConstView values, const Body& body) {
  const std::size_t block = 32 * values.columns;
  for (std::size_t begin = 0; begin < values.size(); begin += block) {
    const std::size_t end = std::min(begin + block, values.size());
    for_each_vector(values.columns, [&](auto at) HWY_ATTR { body(at, begin, end); });
  }
}

template <class At>
HWY_INLINE void add_to(At at, float* sums, Vector more) {
  at.store(hn::Add(at.load(sums), more), sums);
}

template <class At>
HWY_INLINE Vector inverse_deviations(At at, ConstView moments, float epsilon) {
  return hn::Div(splat(1), hn::Sqrt(hn::Add(at.load(&moments(1, 0)), splat(epsilon))));
}

/// Standardises one row.
struct RowMoments {
  HWY_INLINE RowMoments(std::span<const float> row, float epsilon) : values(row.data()) {
    const auto count = static_cast<float>(row.size());
    Vector sum = hn::Zero(tag);
    for_each_vector(row.size(), [&](auto at) HWY_ATTR { sum = hn::Add(sum, at.load(values)); });
    mean = sum_of_lanes(sum) / count;
    Vector squares = hn::Zero(tag);
    for_each_vector(row.size(), [&](auto at) HWY_ATTR { squares = hn::MulAdd(centred(at), centred(at), squares); });
    inverse_deviation = 1 / std::sqrt(sum_of_lanes(squares) / count + epsilon);
  }

  template <class At>
  HWY_INLINE Vector centred(At at) const {
    return at.or_else(hn::Sub(at.load(values), splat(mean)), hn::Zero(tag));
  }

  template <class At>
  HWY_INLINE Vector standardized(At at) const {
    return hn::Mul(centred(at), splat(inverse_deviation));
  }

  const float* values;
  float mean = 0;
  float inverse_deviation = 0;
};

}  // namespace

HWY_FLATTEN void column_moments(ConstView values, View moments) {
  std::ranges::fill(moments.flat(), 0.F);
  const Vector share = splat(1 / static_cast<float>(values.rows));
  for_each_block(values, [&](auto at, std::size_t begin, std::size_t end) HWY_ATTR {
    Vector sum = hn::Zero(tag);
    for (std::size_t i = begin; i < end; i += values.columns) sum = hn::Add(sum, at.load(values.data + i));
    add_to(at, &moments(0, 0), hn::Mul(sum, share));
  });
  for_each_block(values, [&](auto at, std::size_t begin, std::size_t end) HWY_ATTR {
    const Vector mean = at.load(&moments(0, 0));
    Vector squares = hn::Zero(tag);
    for (std::size_t i = begin; i < end; i += values.columns) {
      const Vector centred = hn::Sub(at.load(values.data + i), mean);
      squares = hn::MulAdd(centred, centred, squares);
    }
    add_to(at, &moments(1, 0), hn::Mul(squares, share));
  });
}

HWY_FLATTEN void normalize_columns(const Normalization& how, ConstView values, ConstView moments, View result) {
  for_each_block(values, [&](auto at, std::size_t begin, std::size_t end) HWY_ATTR {
    const Vector mean = at.load(&moments(0, 0));
    const Vector factor = hn::Mul(at.load(how.scales.data()), inverse_deviations(at, moments, how.epsilon));
    const Vector offset = at.load(how.offsets.data());
    for (std::size_t i = begin; i < end; i += values.columns) {
      at.store(hn::MulAdd(hn::Sub(at.load(values.data + i), mean), factor, offset), result.data + i);
    }
  });
}

// With z the standardised value and g the gradient at z, the gradient at the value is
// (g − mean(g) − z · mean(g · z)) / deviation. That holds for columns and for rows.

HWY_FLATTEN void normalize_columns_backward(const Normalization& how, ConstView values, ConstView moments,
                                            ConstView result_gradient, const NormalizationGradients& gradients) {
  std::ranges::fill(gradients.scales, 0.F);
  std::ranges::fill(gradients.offsets, 0.F);
  for_each_block(values, [&](auto at, std::size_t begin, std::size_t end) HWY_ATTR {
    const Vector mean = at.load(&moments(0, 0));
    Vector sum = hn::Zero(tag);
    Vector products = hn::Zero(tag);
    for (std::size_t i = begin; i < end; i += values.columns) {
      const Vector slope = at.load(result_gradient.data + i);
      sum = hn::Add(sum, slope);
      products = hn::MulAdd(slope, hn::Sub(at.load(values.data + i), mean), products);
    }
    add_to(at, gradients.offsets.data(), sum);
    add_to(at, gradients.scales.data(), hn::Mul(products, inverse_deviations(at, moments, how.epsilon)));
  });
  if (gradients.values.empty()) return;

  const Vector share = splat(1 / static_cast<float>(values.rows));
  for_each_block(values, [&](auto at, std::size_t begin, std::size_t end) HWY_ATTR {
    const Vector mean = at.load(&moments(0, 0));
    const Vector inverse = inverse_deviations(at, moments, how.epsilon);
    const Vector factor = hn::Mul(at.load(how.scales.data()), inverse);
    const Vector level = hn::Mul(at.load(gradients.offsets.data()), share);
    const Vector tilt = hn::Mul(hn::Mul(at.load(gradients.scales.data()), share), inverse);
    for (std::size_t i = begin; i < end; i += values.columns) {
      const Vector trend = hn::MulAdd(hn::Sub(at.load(values.data + i), mean), tilt, level);
      at.store(hn::Mul(hn::Sub(at.load(result_gradient.data + i), trend), factor), gradients.values.data + i);
    }
  });
}

HWY_FLATTEN void normalize_rows(const Normalization& how, ConstView values, View result) {
  for (std::size_t row = 0; row < values.rows; ++row) {
    const RowMoments moments(values.row(row), how.epsilon);
    for_each_vector(values.columns, [&](auto at) HWY_ATTR {
      at.store(hn::MulAdd(moments.standardized(at), at.load(how.scales.data()), at.load(how.offsets.data())),
               &result(row, 0));
    });
  }
}

HWY_FLATTEN void normalize_rows_backward(const Normalization& how, ConstView values, ConstView result_gradient,
                                         const NormalizationGradients& gradients) {
  std::ranges::fill(gradients.scales, 0.F);
  std::ranges::fill(gradients.offsets, 0.F);
  const auto count = static_cast<float>(values.columns);
  for (std::size_t row = 0; row < values.rows; ++row) {
    const RowMoments moments(values.row(row), how.epsilon);
    const float* slopes = &result_gradient(row, 0);
    const auto scaled_slope = [&](auto at) HWY_ATTR { return hn::Mul(at.load(slopes), at.load(how.scales.data())); };
    Vector sum = hn::Zero(tag);
    Vector products = hn::Zero(tag);
    for_each_vector(values.columns, [&](auto at) HWY_ATTR {
      add_to(at, gradients.offsets.data(), at.load(slopes));
      add_to(at, gradients.scales.data(), hn::Mul(at.load(slopes), moments.standardized(at)));
      sum = hn::Add(sum, scaled_slope(at));
      products = hn::MulAdd(scaled_slope(at), moments.standardized(at), products);
    });
    if (gradients.values.empty()) continue;

    const Vector level = splat(sum_of_lanes(sum) / count);
    const Vector tilt = splat(sum_of_lanes(products) / count);
    for_each_vector(values.columns, [&](auto at) HWY_ATTR {
      const Vector trend = hn::MulAdd(moments.standardized(at), tilt, level);
      at.store(hn::Mul(hn::Sub(scaled_slope(at), trend), splat(moments.inverse_deviation)), &gradients.values(row, 0));
    });
  }
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(column_moments);
HWY_EXPORT(normalize_columns);
HWY_EXPORT(normalize_columns_backward);
HWY_EXPORT(normalize_rows);
HWY_EXPORT(normalize_rows_backward);

void column_moments(ConstView values, View moments) { HWY_DYNAMIC_DISPATCH(column_moments)(values, moments); }

void normalize_columns(const Normalization& how, ConstView values, ConstView moments, View result) {
  HWY_DYNAMIC_DISPATCH(normalize_columns)(how, values, moments, result);
}

void normalize_columns_backward(const Normalization& how, ConstView values, ConstView moments,
                                ConstView result_gradient, const NormalizationGradients& gradients) {
  HWY_DYNAMIC_DISPATCH(normalize_columns_backward)(how, values, moments, result_gradient, gradients);
}

void normalize_rows(const Normalization& how, ConstView values, View result) {
  HWY_DYNAMIC_DISPATCH(normalize_rows)(how, values, result);
}

void normalize_rows_backward(const Normalization& how, ConstView values, ConstView result_gradient,
                             const NormalizationGradients& gradients) {
  HWY_DYNAMIC_DISPATCH(normalize_rows_backward)(how, values, result_gradient, gradients);
}

}  // namespace adanet::kernels
#endif
