#pragma once

// The choices that specs, ops and kernels all name.

#include <array>
#include <cstdint>

#pragma GCC visibility push(default)
namespace adanet {

enum class Activation : std::uint8_t { relu, sigmoid, tanh, silu, selu, mish };
constexpr std::array<const char*, 6> names_of(Activation /*any*/) {
  return {"relu", "sigmoid", "tanh", "silu", "selu", "mish"};
}

enum class Pooling : std::uint8_t { max, average };
constexpr std::array<const char*, 2> names_of(Pooling /*any*/) { return {"max", "average"}; }

}  // namespace adanet
#pragma GCC visibility pop
