#pragma once

#include <cstdint>
#include <span>
#include <variant>
#include <vector>

#include "adanet/base/matrix.h"

namespace adanet::kernels {

/// A dense layer, laid out for a row alone in the instruction set in use.
///
/// Such a row reads each weight for one multiplication, and so waits for memory. The weights therefore lie in the
/// order of their use, and take 16 bits each if that changes none of them.
struct RowWeights {
  using Halves = std::vector<std::uint16_t, CacheAligned<std::uint16_t>>;

  RowWeights(ConstView weights, std::span<const float> bias);

  /// The bias, in whole vectors.
  Floats starts;
  /// Each is a few vectors wide, and has a line for every input.
  std::variant<Floats, Halves> strips;
};

/// row · weights + bias, with the very result that `matmul` gives that row.
void multiply_row(std::span<const float> row, const RowWeights& weights, std::span<float> product, bool rectify);

}  // namespace adanet::kernels
