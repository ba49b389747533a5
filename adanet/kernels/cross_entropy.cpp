#include "adanet/kernels/cross_entropy.h"

#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/cross_entropy.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

// Exp alone would turn a NaN into 0, and so hide a diverged model.
HWY_INLINE Vector exp_of_nonpositive(Vector x) {
  return hn::IfThenElse(hn::Eq(x, x), hn::Exp(tag, hn::Max(x, splat(-80))), x);
}

double sigmoid_cross_entropy(const LossBatch& batch) {
  constexpr std::size_t run = 512;  // short enough for float32 sums
  double total = 0;
  for (std::size_t first = 0; first < batch.logits.rows; first += run) {
    Vector sum = hn::Zero(tag);
    for_each_vector(std::min(run, batch.logits.rows - first), [&](auto at) HWY_ATTR {
      const Vector z = at.load(batch.logits.data + first);
      const Vector label = at.load(batch.labels.data() + first);
      const Vector weight = batch.weights.empty() ? splat(1) : at.load(batch.weights.data() + first);
      const auto positive = hn::Gt(z, hn::Zero(tag));
      const Vector odds = exp_of_nonpositive(hn::Neg(hn::Abs(z)));  // of the less likely class
      const Vector loss = hn::NegMulAdd(z, label, hn::IfThenElseZero(positive, z)) + hn::Log1p(tag, odds);
      sum += at.or_else(weight * loss, hn::Zero(tag));
      if (batch.gradient.empty() && batch.hessian.empty()) return;
      const Vector larger = splat(1) / (splat(1) + odds);
      const Vector smaller = odds * larger;
      const Vector error = hn::IfThenElse(positive, (splat(1) - label) - smaller, smaller - label);
      if (!batch.gradient.empty()) at.store(weight * error, batch.gradient.data + first);
      if (!batch.hessian.empty()) at.store(weight * larger * smaller, batch.hessian.data + first);
    });
    total += sum_of_lanes(sum);
  }
  return total;
}

HWY_INLINE float largest_of(std::span<const float> values) {
  const Vector lowest = splat(std::numeric_limits<float>::lowest());
  Vector largest = lowest;
  for_each_vector(values.size(),
                  [&](auto at) HWY_ATTR { largest = hn::Max(largest, at.or_else(at.load(values.data()), lowest)); });
  return hn::GetLane(hn::MaxOfLanes(tag, largest));
}

/// Calls `use(at, probabilities)` across a row, if `wanted`, and returns log Σ exp(logit − largest).
template <class Use>
HWY_INLINE float softmax_row(std::span<const float> logits, float largest, bool wanted, const Use& use) {
  const auto exponentials = [&](auto at) HWY_ATTR {
    return exp_of_nonpositive(at.or_else(at.load(logits.data()) - splat(largest), splat(-80)));
  };
  // The first vectors are kept, and any more are computed twice, so that no row needs the heap.
  constexpr std::size_t kept_values = 256;
  alignas(64) std::array<float, kept_values> kept;  // written before it is read
  Vector sums = hn::Zero(tag);
  for_each_vector(logits.size(), [&](auto at) HWY_ATTR {
    const Vector values = exponentials(at);
    if (at.offset < kept_values) hn::Store(values, tag, kept.data() + at.offset);
    sums += values;
  });
  const float sum = sum_of_lanes(sums);
  if (wanted) {
    const Vector inverse = splat(1 / sum);
    for_each_vector(logits.size(), [&](auto at) HWY_ATTR {
      use(at, inverse * (at.offset < kept_values ? hn::Load(tag, kept.data() + at.offset) : exponentials(at)));
    });
  }
  return std::log(sum);
}

double softmax_cross_entropy(const LossBatch& batch, View coupling) {
  const bool wanted = !batch.gradient.empty() || !batch.hessian.empty() || !coupling.empty();
  double total = 0;
  for (std::size_t row = 0; row < batch.logits.rows; ++row) {
    const auto logits = batch.logits.row(row);
    const float weight = batch.weights.empty() ? 1 : batch.weights[row];
    const float label = batch.labels[row];
    const float largest = largest_of(logits);
    const float log_sum = softmax_row(logits, largest, wanted, [&](auto at, Vector p) HWY_ATTR {
      const auto is_label = hn::Eq(hn::Iota(tag, 0), splat(label - static_cast<float>(at.offset)));
      const Vector error = p - hn::IfThenElseZero(is_label, splat(1));
      if (!batch.gradient.empty()) at.store(splat(weight) * error, batch.gradient.row(row).data());
      if (!batch.hessian.empty()) at.store(splat(weight) * hn::NegMulAdd(p, p, p), batch.hessian.row(row).data());
      if (!coupling.empty()) at.store(splat(std::sqrt(weight)) * p, coupling.row(row).data());
    });
    total += weight * (static_cast<double>(largest - logits[static_cast<std::size_t>(label)]) + log_sum);
  }
  return total;
}

void softmax(ConstView logits, View probabilities) {
  for (std::size_t row = 0; row < logits.rows; ++row) {
    softmax_row(logits.row(row), largest_of(logits.row(row)), true,
                [&](auto at, Vector p) HWY_ATTR { at.store(p, probabilities.row(row).data()); });
  }
}

void softmax_backward(ConstView probabilities, const float* output_gradient, float* gradient) {
  const std::size_t size = probabilities.columns;
  for (std::size_t first = 0; first < probabilities.size(); first += size) {
    const float* p = probabilities.data + first;
    const float* slopes = output_gradient + first;
    Vector products = hn::Zero(tag);
    for_each_vector(size, [&](auto at) HWY_ATTR { products = hn::MulAdd(at.load(p), at.load(slopes), products); });
    const Vector expected = hn::SumOfLanes(tag, products);
    for_each_vector(size,
                    [&](auto at) HWY_ATTR { at.store(at.load(p) * (at.load(slopes) - expected), gradient + first); });
  }
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(sigmoid_cross_entropy);
HWY_EXPORT(softmax_cross_entropy);
HWY_EXPORT(softmax);
HWY_EXPORT(softmax_backward);

double sigmoid_cross_entropy(const LossBatch& batch) { return HWY_DYNAMIC_DISPATCH(sigmoid_cross_entropy)(batch); }

double softmax_cross_entropy(const LossBatch& batch, View coupling) {
  return HWY_DYNAMIC_DISPATCH(softmax_cross_entropy)(batch, coupling);
}

void softmax(ConstView logits, View probabilities) { HWY_DYNAMIC_DISPATCH(softmax)(logits, probabilities); }

void softmax_backward(ConstView probabilities, const float* output_gradient, float* gradient) {
  HWY_DYNAMIC_DISPATCH(softmax_backward)(probabilities, output_gradient, gradient);
}

}  // namespace adanet::kernels
#endif
