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

/// Writes those of the gradients that are not empty.
void periodic_backward(ConstView values, const Waves<const float>& waves, ConstView result_gradient,
                       const Waves<float>& gradients);

}  // namespace adanet::kernels
