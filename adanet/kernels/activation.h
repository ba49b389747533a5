#pragma once

#include <span>

#include "adanet/base/layer_kinds.h"

namespace adanet::kernels {

/// Also writes the function's slope at each value, unless `slopes` is empty.
void activate(Activation activation, std::span<const float> values, std::span<float> result, std::span<float> slopes);

/// ReLU's slope can be read off its output, which saves storing it.
void relu_backward(std::span<const float> output, std::span<const float> output_gradient, std::span<float> gradient);

}  // namespace adanet::kernels
