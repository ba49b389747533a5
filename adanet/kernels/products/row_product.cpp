#include "adanet/kernels/products/row_product.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/products/row_product.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

/// Enough sums in flight to hide the latency of each.
constexpr std::size_t strip_vectors = 8;
constexpr std::size_t strip_width = strip_vectors * lanes;
constexpr hn::Rebind<hwy::float16_t, Tag> half_tag;
constexpr hn::Rebind<std::uint16_t, Tag> half_bits_tag;
/// Elsewhere Highway converts with so many instructions that the memory saved is not worth it.
constexpr bool converts_halves = HWY_TARGET <= HWY_AVX2 || (HWY_ARCH_ARM_A64 && HWY_TARGET == HWY_NEON);

HWY_INLINE Vector load_weights(const float* weights) { return hn::Load(tag, weights); }
HWY_INLINE Vector load_weights(const std::uint16_t* weights) {
  return hn::PromoteTo(tag, hn::BitCast(half_tag, hn::Load(half_bits_tag, weights)));
}

void lay_out(ConstView weights, std::span<const float> bias, RowWeights& layout) {
  layout.starts.assign(bias.begin(), bias.end());
  layout.starts.resize(hwy::RoundUpTo(weights.columns, lanes));
  Floats strips;
  strips.reserve(weights.rows * layout.starts.size());
  for (std::size_t first = 0; first < weights.columns; first += strip_width) {
    for (std::size_t k = 0; k < weights.rows; ++k) {
      const auto line = weights.row(k).subspan(first, std::min(strip_width, weights.columns - first));
      strips.insert(strips.end(), line.begin(), line.end());
      strips.resize(hwy::RoundUpTo(strips.size(), lanes));
    }
  }
  RowWeights::Halves halves(strips.size());
  bool is_exact = converts_halves;
  for (std::size_t at = 0; is_exact && at < strips.size(); at += lanes) {
    const Vector full = load_weights(&strips[at]);
    hn::Store(hn::BitCast(half_bits_tag, hn::DemoteTo(half_tag, full)), half_bits_tag, &halves[at]);
    is_exact = hn::AllTrue(tag, hn::Eq(load_weights(&halves[at]), full));
  }
  if (is_exact) {
    layout.strips = std::move(halves);
  } else {
    layout.strips = std::move(strips);
  }
}

template <std::size_t Vectors = strip_vectors, class Weight>
void multiply_strip(std::span<const float> row, const Weight* strip, const float* starts, std::span<float> product,
                    bool rectify) {
  constexpr std::size_t before_last = (Vectors - 1) * lanes;
  if constexpr (Vectors > 1) {
    if (product.size() <= before_last) return multiply_strip<Vectors - 1>(row, strip, starts, product, rectify);
  }
  Vector sums[Vectors];  // std::array drops a vector type's alignment
#pragma GCC unroll 8
  for (std::size_t v = 0; v < Vectors; ++v) sums[v] = hn::Load(tag, starts + v * lanes);
  for (const float value : row) {
#pragma GCC unroll 8
    for (std::size_t v = 0; v < Vectors; ++v, strip += lanes)
      sums[v] = hn::MulAdd(splat(value), load_weights(strip), sums[v]);
  }
#pragma GCC unroll 8
  for (std::size_t v = 0; v < Vectors; ++v) {
    const Vector sum = rectify ? hn::IfThenZeroElse(hn::Le(sums[v], hn::Zero(tag)), sums[v]) : sums[v];
    if (v + 1 < Vectors || product.size() == Vectors * lanes) {
      Whole{v * lanes}.store(sum, product.data());
    } else {
      Partial{before_last, product.size() - before_last}.store(sum, product.data());
    }
  }
}

void multiply_row(std::span<const float> row, const RowWeights& weights, std::span<float> product, bool rectify) {
  const auto multiply = [&](const auto& strips) {
    for (std::size_t first = 0; first < product.size(); first += strip_width) {
      multiply_strip(row, &strips[first * row.size()], &weights.starts[first],
                     product.subspan(first, std::min(strip_width, product.size() - first)), rectify);
    }
  };
  std::visit(multiply, weights.strips);
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(lay_out);
HWY_EXPORT(multiply_row);

RowWeights::RowWeights(ConstView weights, std::span<const float> bias) {
  HWY_DYNAMIC_DISPATCH(lay_out)(weights, bias, *this);
}

void multiply_row(std::span<const float> row, const RowWeights& weights, std::span<float> product, bool rectify) {
  HWY_DYNAMIC_DISPATCH(multiply_row)(row, weights, product, rectify);
}

}  // namespace adanet::kernels
#endif
