#pragma once

#include "adanet/base/matrix.h"

namespace adanet::kernels {

inline constexpr std::size_t most_periodic_outputs = 8;

/// The parameters of `periodic_embedding`, or their gradients, with a row for each column.
template <class T>
struct Waves {
  BasicView<T> frequencies;
  BasicView<T> phases;
  /// Output after output, each with a value for every wave.
  BasicView<T> mixes;
};

void periodic_forward(ConstView values, const Waves<const float>& waves, View result);

/// The same parameters for a row alone, whose columns fill the lanes of the instruction set in use.
struct RowWaves {
  explicit RowWaves(const Waves<const float>& waves);

  std::size_t count = 0;
  std::size_t outputs = 0;
  /// For each vector of columns, and each wave: the frequencies, the phases and each output's mixes.
  Floats values;
};

/// With the very result that `periodic_forward` gives that row.
void periodic_row(std::span<const float> row, const RowWaves& waves, std::span<float> result);

/// Writes those of the gradients that are not empty.
void periodic_backward(ConstView values, const Waves<const float>& waves, ConstView result_gradient,
                       const Waves<float>& gradients);

}  // namespace adanet::kernels
