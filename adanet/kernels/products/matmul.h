#pragma once

#include <span>

#include "adanet/base/matrix.h"

namespace adanet::kernels {

/// A matrix, or its transpose read in place.
struct Factor {
  ConstView matrix;
  bool transposed = false;

  std::size_t rows() const { return transposed ? matrix.columns : matrix.rows; }
  std::size_t columns() const { return transposed ? matrix.rows : matrix.columns; }
};

inline Factor transposed(ConstView matrix) { return {matrix, true}; }

/// product = left · right, with `bias`, if any, added to every row.
///
/// Layers are small, so this beats a BLAS call: it packs only one factor, on the stack, takes no lock, and adds the
/// bias in registers. A row's result also never depends on the other rows.
void matmul(Factor left, Factor right, View product, std::span<const float> bias = {});

/// A right factor that is packed once for many products, in the layout of the instruction set in use.
Floats pack_weights(ConstView weights);
/// The product that `matmul` gives. With `rectify`, ReLU is applied while the sums are still in registers.
void matmul_packed(ConstView left, const Floats& weights, View product, std::span<const float> bias, bool rectify);

}  // namespace adanet::kernels
