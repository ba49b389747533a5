// One instruction adds two products of bfloat16 numbers to each lane. Both factors are therefore packed as 32-bit pairs
// of neighbours along the depth. Highway has no such instruction yet, so this file uses AVX-512's own.

#include "adanet/kernels/products/rounded_matmul.h"

#if defined(__x86_64__)

#include <hwy/base.h>
#include <hwy/targets.h>
#include <immintrin.h>

#include <algorithm>
#include <array>
#include <cstdint>

#define ADANET_BFLOAT16 __attribute__((target("avx512f,avx512bw,avx512vl,avx512bf16")))

// NOLINTBEGIN(portability-simd-intrinsics)
namespace adanet::kernels {
namespace rounded {
namespace {

using Pair = std::int32_t;

constexpr std::size_t lanes = 16;
constexpr std::size_t tile_rows = 6;
constexpr std::size_t tile_vectors = 4;
constexpr std::size_t panel_width = tile_vectors * lanes;
// A panel of the right factor stays in the first-level cache, and a block of the left one in the second.
constexpr std::size_t most_pairs = 128;
constexpr std::size_t block_rows = 256;

/// Part of a matrix.
struct Region {
  const float* first = nullptr;
  std::size_t stride = 0;
  std::size_t rows = 0;
  std::size_t columns = 0;
};

/// The lanes of the vector at `offset` that lie within `size` values.
__mmask16 lanes_within(std::size_t size, std::size_t offset) {
  return static_cast<__mmask16>((1U << std::min(size - std::min(size, offset), lanes)) - 1);
}

/// The sixteen pairs in 32 values of a row, with zeros past its end.
ADANET_BFLOAT16 HWY_INLINE __m512i pairs_along(const float* values, __mmask16 first, __mmask16 second) {
  return reinterpret_cast<__m512i>(
      _mm512_cvtne2ps_pbh(_mm512_maskz_loadu_ps(second, values + lanes), _mm512_maskz_loadu_ps(first, values)));
}

/// Pairs each row's neighbouring values.
ADANET_BFLOAT16 void pack_along_rows(Region source, Pair* pairs, std::size_t stride) {
  for (std::size_t column = 0; column < source.columns; column += 2 * lanes) {
    const __mmask16 first = lanes_within(source.columns, column);
    const __mmask16 second = lanes_within(source.columns, column + lanes);
    for (std::size_t row = 0; row < source.rows; ++row) {
      _mm512_store_si512(pairs + row * stride + column / 2,
                         pairs_along(source.first + row * source.stride + column, first, second));
    }
  }
}

/// Pairs each even row's values with those of the next row.
ADANET_BFLOAT16 void pack_across_rows(Region source, Pair* pairs, std::size_t stride) {
  const __m512i counting = _mm512_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const __m512i interleaving =
      _mm512_add_epi32(_mm512_mullo_epi32(counting, _mm512_set1_epi32(0x10001)), _mm512_set1_epi32(lanes << 16U));
  for (std::size_t column = 0; column < source.columns; column += lanes) {
    const __mmask16 within = lanes_within(source.columns, column);
    for (std::size_t row = 0; row < source.rows; row += 2) {
      const float* even = source.first + row * source.stride + column;
      const __m512 odd = row + 1 < source.rows ? _mm512_maskz_loadu_ps(within, even + source.stride) : __m512();
      const auto halves = reinterpret_cast<__m512i>(_mm512_cvtne2ps_pbh(odd, _mm512_maskz_loadu_ps(within, even)));
      _mm512_store_si512(pairs + row / 2 * stride + column, _mm512_permutexvar_epi16(interleaving, halves));
    }
  }
}

/// `pack_along_rows`, with each row's pairs running down a column.
ADANET_BFLOAT16 void pack_transposed(Region source, Pair* pairs, std::size_t stride) {
  const __m512i lower = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const __m512i upper = _mm512_add_epi32(lower, _mm512_set1_epi32(lanes / 2));
  for (std::size_t column = 0; column < source.columns; column += 2 * lanes) {
    const __mmask16 first = lanes_within(source.columns, column);
    const __mmask16 second = lanes_within(source.columns, column + lanes);
    for (std::size_t row = 0; row < source.rows; row += lanes) {
      // Four perfect shuffles transpose a square of sixteen.
      __m512i squares[5][lanes];  // std::array drops a vector type's alignment
#pragma GCC unroll 16
      for (std::size_t i = 0; i < lanes; ++i) {
        const std::size_t read = std::min(row + i, source.rows - 1);
        squares[0][i] = pairs_along(source.first + read * source.stride + column, first, second);
      }
#pragma GCC unroll 64
      for (std::size_t i = 0; i < 4 * lanes; ++i) {
        const __m512i* from = squares[i / lanes] + i % lanes / 2;
        squares[i / lanes + 1][i % lanes] = _mm512_permutex2var_epi32(from[0], i % 2 == 0 ? lower : upper, from[8]);
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < lanes; ++i)
        _mm512_store_si512(pairs + (column / 2 + i) * stride + row, squares[4][i]);
    }
  }
}

struct Panel {
  const Pair* left = nullptr;
  std::size_t left_row_stride = 0;
  std::size_t left_depth_stride = 0;
  const Pair* right = nullptr;
  std::size_t depth = 0;
  /// What the sums start from: the bias, the sums of the earlier panels, or zero if null.
  const float* start = nullptr;
  std::size_t start_stride = 0;
  float* product = nullptr;
  std::size_t product_stride = 0;
  std::size_t width = 0;
};

template <std::size_t Rows, std::size_t Vectors>
ADANET_BFLOAT16 HWY_INLINE void multiply_tile(const Panel& panel, std::size_t first_row) {
  const __mmask16 last = lanes_within(panel.width, (Vectors - 1) * lanes);
  const auto within = [last](std::size_t i) { return i % Vectors + 1 < Vectors ? __mmask16{0xFFFF} : last; };
  __m512 sums[Rows * Vectors];
#pragma GCC unroll 24
  for (std::size_t i = 0; i < Rows * Vectors; ++i) {
    const std::size_t at = (first_row + i / Vectors) * panel.start_stride + i % Vectors * lanes;
    sums[i] = panel.start == nullptr ? __m512() : _mm512_maskz_loadu_ps(within(i), panel.start + at);
  }
  const Pair* left = panel.left + first_row * panel.left_row_stride;
  const Pair* right = panel.right;
  for (std::size_t k = 0; k < panel.depth; ++k, left += panel.left_depth_stride, right += Vectors * lanes) {
#pragma GCC unroll 24
    for (std::size_t i = 0; i < Rows * Vectors; ++i) {
      sums[i] = _mm512_dpbf16_ps(
          sums[i], reinterpret_cast<__m512bh>(_mm512_set1_epi32(left[i / Vectors * panel.left_row_stride])),
          reinterpret_cast<__m512bh>(_mm512_load_si512(right + i % Vectors * lanes)));
    }
  }
  float* const product = panel.product + first_row * panel.product_stride;
  const std::size_t stride = panel.product_stride;
#pragma GCC unroll 24
  for (std::size_t i = 0; i < Rows * Vectors; ++i)
    _mm512_mask_storeu_ps(product + i / Vectors * stride + i % Vectors * lanes, within(i), sums[i]);
}

template <std::size_t Vectors = tile_vectors>
ADANET_BFLOAT16 void multiply_panel(const Panel& panel, std::size_t rows) {
  if constexpr (Vectors > 1) {
    if (panel.width <= (Vectors - 1) * lanes) return multiply_panel<Vectors - 1>(panel, rows);
  }
  // A narrow tile needs more rows to keep enough sums in flight.
  constexpr std::size_t tall = Vectors * 2 <= tile_vectors ? 8 : tile_rows;
  std::size_t row = 0;
  for (; row + tall <= rows; row += tall) multiply_tile<tall, Vectors>(panel, row);
  for (; row + 4 <= rows; row += 4) multiply_tile<4, Vectors>(panel, row);
  for (; row + 2 <= rows; row += 2) multiply_tile<2, Vectors>(panel, row);
  if (row < rows) multiply_tile<1, Vectors>(panel, row);
}

struct Run {
  std::size_t first = 0;
  std::size_t count = 0;
};

/// A factor's `rows` and `columns`, where they are stored.
Region region_of(Factor factor, Run rows, Run columns) {
  if (factor.transposed) std::swap(rows, columns);
  return {&factor.matrix(rows.first, columns.first), factor.matrix.columns, rows.count, columns.count};
}

/// Adds what a run of the depth gives to some rows of the product.
void multiply_block(Factor left, Factor right, Run rows, Run depth, View product, std::span<const float> bias) {
  // Strides of an odd number of cache lines spread a block over the whole cache.
  const auto odd_lines = [](std::size_t pairs) { return (hwy::DivCeil(pairs, lanes) | 1U) * lanes; };
  alignas(64) std::array<Pair, (block_rows + lanes) * (most_pairs + lanes)> block;  // packing fills them
  alignas(64) std::array<Pair, most_pairs * panel_width> packed;
  const std::size_t pairs = hwy::DivCeil(depth.count, 2U);
  const std::size_t stride = odd_lines(left.transposed ? rows.count : pairs);
  (left.transposed ? pack_across_rows : pack_along_rows)(region_of(left, rows, depth), block.data(), stride);
  for (std::size_t column = 0; column < product.columns; column += panel_width) {
    const Run width{column, std::min(panel_width, product.columns - column)};
    (right.transposed ? pack_transposed : pack_across_rows)(region_of(right, depth, width), packed.data(),
                                                            hwy::RoundUpTo(width.count, lanes));
    float* const sums = &product(rows.first, column);
    const float* const first_start = bias.empty() ? nullptr : &bias[column];
    multiply_panel({.left = block.data(),
                    .left_row_stride = left.transposed ? 1 : stride,
                    .left_depth_stride = left.transposed ? stride : 1,
                    .right = packed.data(),
                    .depth = pairs,
                    .start = depth.first == 0 ? first_start : sums,
                    .start_stride = depth.first == 0 ? 0 : product.columns,
                    .product = sums,
                    .product_stride = product.columns,
                    .width = width.count},
                   rows.count);
  }
}

}  // namespace
}  // namespace rounded
// NOLINTEND(portability-simd-intrinsics)

// Intel's processors have the instruction too, but issue it at no more than half the rate of a float32 one.
bool has_fast_bfloat16() {
  static const bool is_fast =
      (hwy::SupportedTargets() & HWY_AVX3) != 0 && __builtin_cpu_supports("avx512bf16") && __builtin_cpu_is("amd");
  return is_fast;
}

void rounded_matmul(Factor left, Factor right, View product, std::span<const float> bias) {
  using namespace rounded;
  const std::size_t depth = right.rows();
  // Packing a thinner product costs more than it saves.
  if (!has_fast_bfloat16() || std::min({product.rows, product.columns, depth}) < lanes)
    return matmul(left, right, product, bias);
  for (std::size_t row = 0; row < product.rows; row += block_rows) {
    for (std::size_t k = 0; k < depth; k += 2 * most_pairs) {
      multiply_block(left, right, {row, std::min(block_rows, product.rows - row)},
                     {k, std::min(2 * most_pairs, depth - k)}, product, bias);
    }
  }
}

}  // namespace adanet::kernels

#else

namespace adanet::kernels {

bool has_fast_bfloat16() { return false; }

void rounded_matmul(Factor left, Factor right, View product, std::span<const float> bias) {
  matmul(left, right, product, bias);
}

}  // namespace adanet::kernels

#endif
