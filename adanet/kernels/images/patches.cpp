#include "adanet/kernels/images/patches.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/images/patches.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {
namespace {

// A tile of the product stays in registers: 32 of them with AVX-512 and NEON, otherwise 16.
constexpr std::size_t most_vectors = HWY_TARGET <= HWY_AVX3 || HWY_ARCH_ARM_A64 ? 4 : 2;

/// Some neighbouring columns of the product, made from the top down.
struct Strip {
  Patches left;
  const float* right = nullptr;
  const float* start = nullptr;
  std::size_t start_stride = 0;
  float* product = nullptr;
  std::size_t stride = 0;
  /// Where the next row is in `left.rows`.
  std::size_t run = 0;
  std::size_t place = 0;

  HWY_INLINE std::size_t next_row_offset() {
    const std::size_t offset = run * left.rows.run_stride + place * left.rows.stride;
    if (++place == left.rows.length) {
      place = 0;
      ++run;
    }
    return offset;
  }
};

template <std::size_t Rows, std::size_t Vectors, class Last>
HWY_INLINE void next_tile(Strip& strip, Last last) {
  const auto load = [&](const float* row, std::size_t v)
                        HWY_ATTR { return v + 1 < Vectors ? Whole{v * lanes}.load(row) : last.load(row); };
  std::array<std::size_t, Rows> offsets;
  Vector sums[Rows * Vectors];  // std::array drops a vector type's alignment
#pragma GCC unroll 8
  for (std::size_t& offset : offsets) offset = strip.next_row_offset();
#pragma GCC unroll 24
  for (std::size_t i = 0; i < Rows * Vectors; ++i) {
    sums[i] =
        strip.start == nullptr ? hn::Zero(tag) : load(strip.start + i / Vectors * strip.start_stride, i % Vectors);
  }

  const Lattice depth = strip.left.columns;
  const std::size_t stride = strip.stride;
  const float* right = strip.right;
  for (std::size_t run = 0; run < depth.runs; ++run) {
    const float* left = strip.left.data + run * depth.run_stride;
    for (const float* end = right + depth.length * stride; right != end; left += depth.stride, right += stride) {
#pragma GCC unroll 24
      for (std::size_t i = 0; i < Rows * Vectors; ++i) {
        sums[i] = hn::MulAdd(splat(left[offsets[i / Vectors]]), load(right, i % Vectors), sums[i]);
      }
    }
  }

  float* const product = strip.product;
#pragma GCC unroll 24
  for (std::size_t i = 0; i < Rows * Vectors; ++i) {
    if (i % Vectors + 1 < Vectors) {
      Whole{i % Vectors * lanes}.store(sums[i], product + i / Vectors * stride);
    } else {
      last.store(sums[i], product + i / Vectors * stride);
    }
  }
  strip.product += Rows * stride;
  strip.start += Rows * strip.start_stride;
}

template <std::size_t Vectors, class Last>
HWY_NOINLINE void fill_strip(Strip strip, Last last) {
  constexpr std::size_t tall = Vectors * 2 <= most_vectors ? 8 : 6;
  std::size_t rows = strip.left.rows.runs * strip.left.rows.length;
  // A lone row keeps too few sums in flight, so the last tall tile gives way to short ones if that would leave one.
  for (; rows >= tall && rows != tall + 1; rows -= tall) next_tile<tall, Vectors>(strip, last);
  for (; rows >= 4 && rows % 3 != 0; rows -= 4) next_tile<4, Vectors>(strip, last);
  for (; rows >= 3; rows -= 3) next_tile<3, Vectors>(strip, last);
  for (; rows > 0; --rows) next_tile<1, Vectors>(strip, last);
}

template <std::size_t Vectors = most_vectors>
void fill_strip_of_width(const Strip& strip, std::size_t width) {
  constexpr std::size_t before_last = (Vectors - 1) * lanes;
  if constexpr (Vectors > 1) {
    if (width <= before_last) return fill_strip_of_width<Vectors - 1>(strip, width);
  }
  if (width >= Vectors * lanes) return fill_strip<Vectors>(strip, Whole{before_last});
  fill_strip<Vectors>(strip, Partial{before_last, width - before_last});
}

}  // namespace

void multiply_patches(const Patches& left, ConstView right, ConstView start, View product) {
  for (std::size_t column = 0; column < product.columns; column += most_vectors * lanes) {
    fill_strip_of_width({.left = left,
                         .right = right.data + column,
                         .start = start.empty() ? nullptr : start.data + column,
                         .start_stride = start.rows > 1 ? start.columns : 0,
                         .product = product.data + column,
                         .stride = product.columns},
                        product.columns - column);
  }
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(multiply_patches);

void multiply_patches(const Patches& left, ConstView right, ConstView start, View product) {
  HWY_DYNAMIC_DISPATCH(multiply_patches)(left, right, start, product);
}

}  // namespace adanet::kernels
#endif
