#include "adanet/kernels/elementwise.h"

#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/elementwise.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

// Highway's functions hold only within their domains.
HWY_INLINE Vector exponential(Vector x) {
  constexpr float beyond_range = 104;
  return hn::IfThenElse(hn::Eq(x, x), hn::Exp(tag, hn::Clamp(x, splat(-beyond_range), splat(beyond_range))), x);
}

HWY_INLINE Vector logarithm(Vector x) {
  const Vector at_zero_or_below = hn::IfThenElse(hn::Eq(x, splat(0)), splat(-infinity), splat(not_a_number));
  const Vector above_zero = hn::IfThenElse(hn::Eq(x, splat(infinity)), x, hn::Log(tag, x));
  return hn::IfThenElse(hn::Gt(x, splat(0)), above_zero, at_zero_or_below);
}

HWY_INLINE Vector power(Vector base, Vector exponent) {
  const Vector magnitude = hn::Abs(base);
  const Vector size =
      hn::IfThenElse(hn::Eq(magnitude, splat(1)), magnitude, exponential(exponent * logarithm(magnitude)));
  const Vector half = exponent * splat(0.5F);
  const Vector if_whole = hn::IfThenElse(hn::Eq(half, hn::Floor(half)), size, hn::Neg(size));
  const Vector if_negative = hn::IfThenElse(hn::Eq(exponent, hn::Floor(exponent)), if_whole, splat(not_a_number));
  return hn::IfThenElse(hn::Eq(exponent, splat(0)), splat(1),
                        hn::IfThenElse(hn::Lt(base, splat(0)), if_negative, size));
}

template <class Function>
HWY_INLINE void map(std::span<const float> values, std::span<float> result, const Function& function) {
  for_each_vector(values.size(), [=](auto at) HWY_ATTR { at.store(function(at.load(values.data())), result.data()); });
}

void apply(Unary function, std::span<const float> values, std::span<float> result) {
  switch (function) {
    case Unary::exponential: return map(values, result, [](Vector x) HWY_ATTR { return exponential(x); });
    case Unary::logarithm: return map(values, result, [](Vector x) HWY_ATTR { return logarithm(x); });
    case Unary::sqrt: return map(values, result, [](Vector x) HWY_ATTR { return hn::Sqrt(x); });
  }
}

template <class Operation>
HWY_INLINE void combine_rows(ConstView a, ConstView b, View result, const Operation& operation) {
  if (result.empty()) return;
  const bool a_is_number = a.size() == 1;
  const bool b_is_number = b.size() == 1;
  const auto is_flat = [&](ConstView side) { return side.size() == 1 || side.size() == result.size(); };
  if (is_flat(a) && is_flat(b)) result = {result.data, 1, result.size()};
  const Vector a_number = splat(a.data[0]);
  const Vector b_number = splat(b.data[0]);
  for (std::size_t row = 0; row < result.rows; ++row) {
    const float* a_row = a.data + (a.size() == result.size() ? row * result.columns : 0);
    const float* b_row = b.data + (b.size() == result.size() ? row * result.columns : 0);
    float* result_row = result.row(row).data();
    for_each_vector(result.columns, [=](auto at) HWY_ATTR {
      at.store(operation(a_is_number ? a_number : at.load(a_row), b_is_number ? b_number : at.load(b_row)), result_row);
    });
  }
}

HWY_INLINE Vector one_if(hn::Mask<Tag> holds) { return hn::IfThenElseZero(holds, splat(1)); }

void combine(Arithmetic operation, ConstView a, ConstView b, View result) {
  const auto by = [&](const auto& function) HWY_ATTR { combine_rows(a, b, result, function); };
  switch (operation) {
    case Arithmetic::add: return by([](Vector x, Vector y) HWY_ATTR { return x + y; });
    case Arithmetic::subtract: return by([](Vector x, Vector y) HWY_ATTR { return x - y; });
    case Arithmetic::multiply: return by([](Vector x, Vector y) HWY_ATTR { return x * y; });
    case Arithmetic::divide: return by([](Vector x, Vector y) HWY_ATTR { return x / y; });
    case Arithmetic::minimum:
      return by([](Vector x, Vector y) HWY_ATTR { return hn::Neg(larger(hn::Neg(x), hn::Neg(y))); });
    case Arithmetic::maximum: return by([](Vector x, Vector y) HWY_ATTR { return larger(x, y); });
    case Arithmetic::power: return by([](Vector x, Vector y) HWY_ATTR { return power(x, y); });
    case Arithmetic::greater: return by([](Vector x, Vector y) HWY_ATTR { return one_if(hn::Gt(x, y)); });
    case Arithmetic::greater_equal: return by([](Vector x, Vector y) HWY_ATTR { return one_if(hn::Ge(x, y)); });
    case Arithmetic::equal: return by([](Vector x, Vector y) HWY_ATTR { return one_if(hn::Eq(x, y)); });
  }
}

// Where the formulas would give 0 · ∞, the power is constant.
void power_slope_along_base(ConstView base, ConstView exponent, View result) {
  combine_rows(base, exponent, result, [](Vector x, Vector y) HWY_ATTR {
    return hn::IfThenZeroElse(hn::Eq(y, splat(0)), y * power(x, y - splat(1)));
  });
}

void power_slope_along_exponent(ConstView base, ConstView exponent, View result) {
  combine_rows(base, exponent, result, [](Vector x, Vector y) HWY_ATTR {
    return hn::IfThenZeroElse(hn::Eq(x, splat(0)), power(x, y) * logarithm(x));
  });
}

void choose(std::span<const float> conditions, std::span<const float> chosen, std::span<const float> other,
            std::span<float> result) {
  for_each_vector(conditions.size(), [=](auto at) HWY_ATTR {
    const auto load = [&](std::span<const float> side)
                          HWY_ATTR { return side.empty() ? splat(0) : at.load(side.data()); };
    at.store(hn::IfThenElse(hn::Eq(load(conditions), splat(0)), load(other), load(chosen)), result.data());
  });
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(apply);
HWY_EXPORT(combine);
HWY_EXPORT(power_slope_along_base);
HWY_EXPORT(power_slope_along_exponent);
HWY_EXPORT(choose);

void apply(Unary function, std::span<const float> values, std::span<float> result) {
  HWY_DYNAMIC_DISPATCH(apply)(function, values, result);
}

void combine(Arithmetic operation, ConstView a, ConstView b, View result) {
  HWY_DYNAMIC_DISPATCH(combine)(operation, a, b, result);
}

void power_slope_along_base(ConstView base, ConstView exponent, View result) {
  HWY_DYNAMIC_DISPATCH(power_slope_along_base)(base, exponent, result);
}

void power_slope_along_exponent(ConstView base, ConstView exponent, View result) {
  HWY_DYNAMIC_DISPATCH(power_slope_along_exponent)(base, exponent, result);
}

void choose(std::span<const float> conditions, std::span<const float> chosen, std::span<const float> other,
            std::span<float> result) {
  HWY_DYNAMIC_DISPATCH(choose)(conditions, chosen, other, result);
}

}  // namespace adanet::kernels
#endif
