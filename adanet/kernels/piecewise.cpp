#include "adanet/kernels/piecewise.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/piecewise.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

// Summing over all pieces, for many columns at once, is faster than searching for the one that holds each value.
void piecewise_linear(ConstView values, ConstView knots, ConstView slopes, std::span<const float> starts, View result) {
  for (std::size_t row = 0; row < values.rows; ++row) {
    for_each_vector(values.columns, [=](auto at) HWY_ATTR {
      const Vector x = at.load(values.row(row).data());
      Vector sum = at.load(starts.data());
      Vector low = at.load(knots.data);
      for (std::size_t k = 0; k < slopes.rows; ++k) {
        const Vector high = at.load(knots.row(k + 1).data());
        sum = hn::MulAdd(at.load(slopes.row(k).data()), hn::Clamp(x, low, high) - low, sum);
        low = high;
      }
      at.store(hn::IfThenElseZero(hn::Eq(x, x), sum), result.row(row).data());
    });
  }
}

// Comparing with all of a few dozen bounds is faster than bisecting them, each step of which waits for the last.
void count_reached(ConstView values, ConstView bounds, View counts) {
  static_assert(bounds_step % lanes == 0);
  for (std::size_t row = 0; row < values.rows; ++row) {
    for (std::size_t column = 0; column < values.columns; ++column) {
      const Vector x = splat(values(row, column));
      std::size_t count = 0;
      const float* own = bounds.row(column).data();
#pragma GCC unroll 4
      for (Whole at; at.offset < bounds.columns; at.offset += lanes)
        count += hn::CountTrue(tag, hn::Le(at.load(own), x));
      counts(row, column) = static_cast<float>(static_cast<std::int32_t>(count));
    }
  }
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(piecewise_linear);
HWY_EXPORT(count_reached);

void count_reached(ConstView values, ConstView bounds, View counts) {
  HWY_DYNAMIC_DISPATCH(count_reached)(values, bounds, counts);
}

void piecewise_linear(ConstView values, ConstView knots, ConstView slopes, std::span<const float> starts, View result) {
  HWY_DYNAMIC_DISPATCH(piecewise_linear)(values, knots, slopes, starts, result);
}

}  // namespace adanet::kernels
#endif
