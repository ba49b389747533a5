#include "adanet/kernels/products/matmul.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/products/matmul.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

// The product is made in tiles that fit the registers: 32 of them with AVX-512 and NEON, otherwise 16.
constexpr std::size_t tile_rows = 6;
constexpr std::size_t tile_vectors = HWY_TARGET <= HWY_AVX3 || HWY_ARCH_ARM_A64 ? 4 : 2;
constexpr std::size_t panel_width = tile_vectors * lanes;
// A panel of the right factor fills 16 kB, and so stays in the first-level cache beside the rows that pass over it.
constexpr std::size_t panel_depth = 4096 / panel_width;

struct Block {
  std::size_t first = 0;
  std::size_t count = 0;
};

struct Tile {
  const float* left = nullptr;
  std::size_t left_row_stride = 0;
  std::size_t left_depth_stride = 0;
  const float* panel = nullptr;
  std::size_t depth = 0;
  /// What the sums start from: the bias, the sums of the earlier panels, or zero if null.
  const float* start = nullptr;
  std::size_t start_stride = 0;
  float* product = nullptr;
  std::size_t product_stride = 0;
  std::size_t width = 0;
  bool rectify = false;
};

template <std::size_t Rows, std::size_t Vectors, class Last>
HWY_INLINE void multiply_tile(const Tile& tile, std::size_t first_row, Last last) {
  Vector sums[Rows][Vectors];  // std::array drops a vector type's alignment
#pragma GCC unroll 24
  for (std::size_t i = 0; i < Rows * Vectors; ++i) {
    const std::size_t v = i % Vectors;
    if (tile.start == nullptr) {
      sums[i / Vectors][v] = hn::Zero(tag);
    } else {
      const float* start = tile.start + (first_row + i / Vectors) * tile.start_stride;
      sums[i / Vectors][v] = v + 1 < Vectors ? Whole{v * lanes}.load(start) : last.load(start);
    }
  }
  const float* left = tile.left + first_row * tile.left_row_stride;
  const float* panel = tile.panel;
  for (std::size_t k = 0; k < tile.depth; ++k, left += tile.left_depth_stride, panel += Vectors * lanes) {
#pragma GCC unroll 24
    for (std::size_t i = 0; i < Rows * Vectors; ++i) {
      Vector& sum = sums[i / Vectors][i % Vectors];
      sum =
          hn::MulAdd(splat(left[i / Vectors * tile.left_row_stride]), hn::Load(tag, panel + i % Vectors * lanes), sum);
    }
  }
  if (tile.rectify) {
#pragma GCC unroll 24
    for (std::size_t i = 0; i < Rows * Vectors; ++i) {
      Vector& sum = sums[i / Vectors][i % Vectors];
      sum = hn::IfThenZeroElse(hn::Le(sum, hn::Zero(tag)), sum);
    }
  }
  float* const product = tile.product + first_row * tile.product_stride;
  const std::size_t product_stride = tile.product_stride;
#pragma GCC unroll 24
  for (std::size_t i = 0; i < Rows * Vectors; ++i) {
    const std::size_t v = i % Vectors;
    if (v + 1 < Vectors) {
      Whole{v * lanes}.store(sums[i / Vectors][v], product + i / Vectors * product_stride);
    } else {
      last.store(sums[i / Vectors][v], product + i / Vectors * product_stride);
    }
  }
}

template <std::size_t Vectors, class Last>
HWY_NOINLINE void multiply_rows(const Tile& tile, std::size_t rows, Last last) {
  // A narrow tile needs more rows to keep enough sums in flight.
  constexpr std::size_t tall = Vectors * 2 <= tile_vectors ? 8 : tile_rows;
  std::size_t row = 0;
  for (; row + tall <= rows; row += tall) multiply_tile<tall, Vectors>(tile, row, last);
  for (; row + 2 <= rows; row += 2) multiply_tile<2, Vectors>(tile, row, last);
  if (row < rows) multiply_tile<1, Vectors>(tile, row, last);
}

template <std::size_t Vectors = tile_vectors>
void multiply_panel(const Tile& tile, std::size_t rows) {
  constexpr std::size_t before_last = (Vectors - 1) * lanes;
  if constexpr (Vectors > 1) {
    if (tile.width <= before_last) return multiply_panel<Vectors - 1>(tile, rows);
  }
  if (tile.width == Vectors * lanes) return multiply_rows<Vectors>(tile, rows, Whole{before_last});
  multiply_rows<Vectors>(tile, rows, Partial{before_last, tile.width - before_last});
}

void pack(ConstView right, Block depth, Block width, std::size_t stride, float* panel) {
  for (std::size_t k = 0; k < depth.count; ++k) {
    const float* source = &right(depth.first + k, width.first);
    float* packed = panel + k * stride;
    for_each_vector(width.count, [&](auto at) HWY_ATTR { hn::Store(at.load(source), tag, packed + at.offset); });
  }
}

HWY_INLINE void transpose_4x4(const float* source, std::size_t source_stride, float* target, std::size_t stride) {
#if HWY_TARGET == HWY_SCALAR
  for (std::size_t i = 0; i < 16; ++i) target[i % 4 * stride + i / 4] = source[i / 4 * source_stride + i % 4];
#else
  constexpr hn::Full128<float> four;
  const auto row = [&](std::size_t i) HWY_ATTR { return hn::LoadU(four, source + i * source_stride); };
  const auto even_low = hn::InterleaveLower(four, row(0), row(2));
  const auto even_high = hn::InterleaveUpper(four, row(0), row(2));
  const auto odd_low = hn::InterleaveLower(four, row(1), row(3));
  const auto odd_high = hn::InterleaveUpper(four, row(1), row(3));
  hn::StoreU(hn::InterleaveLower(four, even_low, odd_low), four, target);
  hn::StoreU(hn::InterleaveUpper(four, even_low, odd_low), four, target + stride);
  hn::StoreU(hn::InterleaveLower(four, even_high, odd_high), four, target + 2 * stride);
  hn::StoreU(hn::InterleaveUpper(four, even_high, odd_high), four, target + 3 * stride);
#endif
}

void pack_transposed(ConstView right, Block depth, Block width, std::size_t stride, float* panel) {
  if (width.count < stride) {
    for (std::size_t k = 1; k <= depth.count; ++k) hn::Store(hn::Zero(tag), tag, panel + k * stride - lanes);
  }
  const std::size_t square_width = width.count / 4 * 4;
  const std::size_t square_depth = depth.count / 4 * 4;
  const float* source = &right(width.first, depth.first);
  for (std::size_t j = 0; j < square_width; j += 4) {
    for (std::size_t k = 0; k < square_depth; k += 4) {
      transpose_4x4(source + j * right.columns + k, right.columns, panel + k * stride + j, stride);
    }
  }
  for (std::size_t j = 0; j < width.count; ++j) {
    for (std::size_t k = j < square_width ? square_depth : 0; k < depth.count; ++k) {
      panel[k * stride + j] = source[j * right.columns + k];
    }
  }
}

/// Visits the depth and the width of each panel of a right factor.
template <class Visit>
HWY_INLINE void for_each_panel(std::size_t rows, std::size_t columns, const Visit& visit) {
  const std::size_t even_depth = hwy::DivCeil(rows, hwy::DivCeil(rows, panel_depth));
  for (std::size_t k = 0; k < rows; k += even_depth) {
    for (std::size_t column = 0; column < columns; column += panel_width) {
      visit(Block{k, std::min(even_depth, rows - k)}, Block{column, std::min(panel_width, columns - column)});
    }
  }
}

/// The tile that adds one panel's part to the product.
HWY_INLINE Tile tile_for(Factor left, const float* panel, Block depth, Block width, View product,
                         std::span<const float> bias) {
  const std::size_t depth_stride = left.transposed ? left.matrix.columns : 1;
  const float* const first_start = bias.empty() ? nullptr : bias.data() + width.first;
  return {.left = left.matrix.data + depth.first * depth_stride,
          .left_row_stride = left.transposed ? 1 : left.matrix.columns,
          .left_depth_stride = depth_stride,
          .panel = panel,
          .depth = depth.count,
          .start = depth.first == 0 ? first_start : product.data + width.first,
          .start_stride = depth.first == 0 ? 0 : product.columns,
          .product = product.data + width.first,
          .product_stride = product.columns,
          .width = width.count};
}

void multiply_in_panels(Factor left, Factor right, View product, std::span<const float> bias) {
  alignas(64) std::array<float, panel_depth * panel_width> panel;  // packing fills it
  for_each_panel(right.rows(), product.columns, [&](Block depth, Block width) HWY_ATTR {
    const std::size_t stride = hwy::RoundUpTo(width.count, lanes);
    (right.transposed ? pack_transposed : pack)(right.matrix, depth, width, stride, panel.data());
    multiply_panel(tile_for(left, panel.data(), depth, width, product, bias), product.rows);
  });
}

void pack_weights(ConstView weights, Floats& panels) {
  panels.resize(weights.rows * hwy::RoundUpTo(weights.columns, lanes));
  float* panel = panels.data();
  for_each_panel(weights.rows, weights.columns, [&](Block depth, Block width) HWY_ATTR {
    const std::size_t stride = hwy::RoundUpTo(width.count, lanes);
    pack(weights, depth, width, stride, panel);
    panel += depth.count * stride;
  });
}

void matmul_packed(ConstView left, const float* panel, View product, std::span<const float> bias, bool rectify) {
  for_each_panel(left.columns, product.columns, [&](Block depth, Block width) HWY_ATTR {
    Tile tile = tile_for({left}, panel, depth, width, product, bias);
    tile.rectify = rectify && depth.first + depth.count == left.columns;
    multiply_panel(tile, product.rows);
    panel += depth.count * hwy::RoundUpTo(width.count, lanes);
  });
}

void dot_each_row(ConstView left, const float* right, float bias, float* product) {
  for (std::size_t row = 0; row < left.rows; ++row) {
    const float* values = left.row(row).data();
    Vector sum = hn::Zero(tag);
    for_each_vector(left.columns, [&](auto at) HWY_ATTR { sum = hn::MulAdd(at.load(values), at.load(right), sum); });
    product[row] = sum_of_lanes(sum) + bias;
  }
}

void matmul(Factor left, Factor right, View product, std::span<const float> bias) {
  // A single column would use one lane of each vector, so the work is turned to run along the other dimension.
  if (product.columns == 1 && !left.transposed) {
    dot_each_row(left.matrix, right.matrix.data, bias.empty() ? 0 : bias[0], product.data);
  } else if (product.columns == 1 && bias.empty()) {
    multiply_in_panels({{right.matrix.data, 1, right.rows()}}, {left.matrix}, {product.data, 1, product.rows}, {});
  } else {
    multiply_in_panels(left, right, product, bias);
  }
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(matmul);
HWY_EXPORT(pack_weights);
HWY_EXPORT(matmul_packed);

void matmul(Factor left, Factor right, View product, std::span<const float> bias) {
  if (!product.empty()) HWY_DYNAMIC_DISPATCH(matmul)(left, right, product, bias);
}

Floats pack_weights(ConstView weights) {
  Floats panels;
  HWY_DYNAMIC_DISPATCH(pack_weights)(weights, panels);
  return panels;
}

void matmul_packed(ConstView left, const Floats& weights, View product, std::span<const float> bias, bool rectify) {
  HWY_DYNAMIC_DISPATCH(matmul_packed)(left, weights.data(), product, bias, rectify);
}

}  // namespace adanet::kernels
#endif
