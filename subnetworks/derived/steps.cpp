#include "subnetworks/derived/steps.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "subnetworks/derived/steps.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::derived::HWY_NAMESPACE {

using namespace kernels::HWY_NAMESPACE;

// Comparing every value with every threshold is several times as fast as finding its step and adding to that.
void sum_above(std::span<const float> values, const float* thresholds, const float* terms, Steps::Sums& sums) {
  constexpr std::size_t count = Steps::threshold_count + 1;
  Vector above[count];  // std::array drops a vector type's alignment
  for (Vector& sum : above) sum = hn::Zero(tag);
  Vector all = hn::Zero(tag);
  for_each_vector(values.size(), [&](auto at) HWY_ATTR {
    const Vector value = at.load(values.data());
    const Vector finite = value + (value - value);
    const Vector term = at.load(terms);
#pragma GCC unroll 16
    for (std::size_t i = 0; i < count; ++i)
      above[i] = hn::IfThenElse(hn::Gt(finite, splat(thresholds[i])), above[i] + term, above[i]);
    all += term;
  });
#pragma GCC unroll 16
  for (std::size_t i = 0; i < count; ++i) sums[i] = sum_of_lanes(above[i]);
  sums.back() = sum_of_lanes(all);
}

}  // namespace adanet::derived::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::derived {

HWY_EXPORT(sum_above);

namespace {

/// In the variances of an average row. It quietens steps of very few rows.
constexpr double prior_variance = 2;

}  // namespace

Steps::Steps(std::span<const float> values, std::span<const float> gradients, std::span<const float> variances) {
  thresholds_.fill(std::numeric_limits<float>::lowest());
  const std::span<const float> sample = values.first(std::min(values.size(), threshold_count));
  std::ranges::copy_if(sample, thresholds_.begin(), [](float value) { return std::isfinite(value); });
  std::ranges::sort(thresholds_, std::greater());
  HWY_DYNAMIC_DISPATCH(sum_above)(values, thresholds_.data(), gradients.data(), gradients_);
  HWY_DYNAMIC_DISPATCH(sum_above)(values, thresholds_.data(), variances.data(), variances_);
  std::adjacent_difference(gradients_.begin(), gradients_.end(), gradients_.begin());
  std::adjacent_difference(variances_.begin(), variances_.end(), variances_.begin());
}

double Steps::mean_of(std::size_t step) const {
  return gradients_[step] / (std::max(variances_[step], 0.F) + prior_variance);
}

double Steps::gain() const {
  double gain = 0;
  for (std::size_t step = 0; step < gradients_.size(); ++step)
    gain += gradients_[step] * mean_of(step) - variances_[step] / (std::abs(variances_[step]) + prior_variance);
  return gain;
}

void Steps::explain(std::span<const float> values, std::span<const float> variances, std::span<float> gradients) const {
  std::array<float, Sums().size()> means{};
  for (std::size_t step = 0; step < means.size(); ++step) means[step] = static_cast<float>(mean_of(step));
  for (std::size_t row = 0; row < values.size(); ++row) {
    const float value = std::isfinite(values[row]) ? values[row] : std::numeric_limits<float>::lowest();
    const auto step = std::ranges::count_if(thresholds_, [value](float threshold) { return value <= threshold; });
    gradients[row] -= variances[row] * means[step];
  }
}

}  // namespace adanet::derived
#endif
