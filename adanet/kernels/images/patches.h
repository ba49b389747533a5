#pragma once

#include <cstddef>

#include "adanet/base/matrix.h"

namespace adanet::kernels {

/// Offsets into an array: `runs` runs of `length` evenly spaced values.
struct Lattice {
  std::size_t runs = 0;
  std::size_t run_stride = 0;
  std::size_t length = 0;
  std::size_t stride = 0;
};

/// The matrix whose element (i, k) is data[rows[i] + columns[k]]. With a window's places for one lattice and its cells
/// for the other, it holds every patch of an image without copying any.
struct Patches {
  const float* data = nullptr;
  Lattice rows;
  Lattice columns;
};

/// product = start + left · right. `start` is empty, one row for all, or of the product's shape, and may be the
/// product.
void multiply_patches(const Patches& left, ConstView right, ConstView start, View product);

}  // namespace adanet::kernels
