#include "adanet/kernels/activation.h"

#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/activation.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

struct Point {
  Vector value;
  Vector slope;
};

// A whole power of two, added to the exponent's bits, times a minimax polynomial of the rest. Near zero it is good to
// 2e-7, in half the time of Highway's Exp.
HWY_INLINE Vector bounded_exp(Vector x) {
  constexpr hn::RebindToSigned<Tag> integers;
  const Vector twos = hn::Clamp(x, splat(-80), splat(80)) * splat(std::numbers::log2e_v<float>);
  const Vector whole = hn::Round(twos);
  const Vector rest = polynomial(
      twos - whole, std::array{1.F, 0.693146967F, 0.240221197F, 0.0555071328F, 0.00967554154F, 0.00132764717F});
  return hn::BitCast(tag,
                     hn::BitCast(integers, rest) + hn::ShiftLeft<23>(hn::BitCast(integers, whole + splat(0x1.8p23F))));
}

HWY_INLINE Point relu(Vector x) {
  // A NaN passes through, so that divergence shows in the loss.
  const auto off = hn::Le(x, hn::Zero(tag));
  return {hn::IfThenZeroElse(off, x), hn::IfThenZeroElse(off, splat(1))};
}

HWY_INLINE Point sigmoid(Vector x) {
  const Vector s = splat(1) / (splat(1) + bounded_exp(hn::Neg(x)));
  return {s, hn::NegMulAdd(s, s, s)};
}

HWY_INLINE Point tanh(Vector x) {
  const Vector t = hn::Tanh(tag, hn::Clamp(x, splat(-20), splat(20)));
  return {t, hn::NegMulAdd(t, t, splat(1))};
}

HWY_INLINE Point silu(Vector x) {
  const Point gate = sigmoid(x);
  return {x * gate.value, hn::MulAdd(x, gate.slope, gate.value)};
}

HWY_INLINE Point selu(Vector x) {
  const Vector gain = splat(1.0507010F);
  const Vector floor = splat(1.7580993F);
  const auto negative = hn::Lt(x, hn::Zero(tag));
  const Vector rising = floor * bounded_exp(x);
  return {hn::IfThenElse(negative, rising - floor, gain * x), hn::IfThenElse(negative, rising, gain)};
}

// x · tanh(log(1 + eˣ)), where the tanh is n / (n + 2) for n = eˣ(eˣ + 2).
HWY_INLINE Point mish(Vector x) {
  const Vector e = bounded_exp(hn::Min(x, splat(20)));
  const Vector n = e * (e + splat(2));
  const Vector inverse = splat(1) / (n + splat(2));
  const Vector gate = n * inverse;
  const Vector gate_slope = splat(4) * (hn::MulAdd(e, e, e) * inverse) * inverse;
  return {x * gate, hn::MulAdd(x, gate_slope, gate)};
}

template <Point (*Function)(Vector)>
HWY_INLINE void map(std::span<const float> values, std::span<float> result, std::span<float> slopes) {
  for_each_vector(values.size(), [=](auto at) HWY_ATTR {
    const Point point = Function(at.load(values.data()));
    at.store(point.value, result.data());
    if (!slopes.empty()) at.store(point.slope, slopes.data());
  });
}

void activate(Activation activation, std::span<const float> values, std::span<float> result, std::span<float> slopes) {
  switch (activation) {
    case Activation::relu: return map<relu>(values, result, slopes);
    case Activation::sigmoid: return map<sigmoid>(values, result, slopes);
    case Activation::tanh: return map<tanh>(values, result, slopes);
    case Activation::silu: return map<silu>(values, result, slopes);
    case Activation::selu: return map<selu>(values, result, slopes);
    case Activation::mish: return map<mish>(values, result, slopes);
  }
}

void relu_backward(std::span<const float> output, std::span<const float> output_gradient, std::span<float> gradient) {
  for_each_vector(output.size(), [=](auto at) HWY_ATTR {
    const auto on = hn::Gt(at.load(output.data()), hn::Zero(tag));
    at.store(hn::IfThenElseZero(on, at.load(output_gradient.data())), gradient.data());
  });
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(activate);
HWY_EXPORT(relu_backward);

void activate(Activation activation, std::span<const float> values, std::span<float> result, std::span<float> slopes) {
  HWY_DYNAMIC_DISPATCH(activate)(activation, values, result, slopes);
}

void relu_backward(std::span<const float> output, std::span<const float> output_gradient, std::span<float> gradient) {
  HWY_DYNAMIC_DISPATCH(relu_backward)(output, output_gradient, gradient);
}

}  // namespace adanet::kernels
#endif
