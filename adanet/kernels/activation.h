#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace adanet {

enum class Activation : std::uint8_t { relu, sigmoid, tanh, silu, selu, mish };
constexpr std::array<const char*, 6> names_of(Activation /*any*/) {
  return {"relu", "sigmoid", "tanh", "silu", "selu", "mish"};
}

namespace kernels {

/// Also writes the function's slope at each value, unless `slopes` is empty.
void activate(Activation activation, std::span<const float> values, std::span<float> result, std::span<float> slopes);

/// ReLU's slope can be read off its output, which saves storing it.
void relu_backward(std::span<const float> output, std::span<const float> output_gradient, std::span<float> gradient);

}  // namespace kernels
}  // namespace adanet
