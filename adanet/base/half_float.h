#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

namespace adanet {

/// The value of an IEEE 754 binary16: a sign, five bits of exponent and ten of fraction.
inline float from_float16(std::uint16_t bits) {
  using Limits = std::numeric_limits<float>;
  const int exponent = (bits >> 10) & 0x1F;
  const auto fraction = static_cast<float>(bits & 0x3FF);
  float size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 0x1F) size = fraction == 0 ? Limits::infinity() : Limits::quiet_NaN();
  return (bits & 0x8000) != 0 ? -size : size;
}

}  // namespace adanet
