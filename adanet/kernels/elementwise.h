#pragma once

// Functions of each value, and of pairs of values. All follow IEEE 754 at NaN, the infinities and zero.

#include <array>
#include <cstdint>
#include <span>

#include "adanet/base/matrix.h"

namespace adanet::kernels {

enum class Unary : std::uint8_t { exponential, logarithm, sqrt };

void apply(Unary function, std::span<const float> values, std::span<float> result);

/// The comparisons give 1 or 0.
enum class Arithmetic : std::uint8_t {
  add,
  subtract,
  multiply,
  divide,
  minimum,
  maximum,
  power,
  greater,
  greater_equal,
  equal
};
constexpr std::array<const char*, 10> names_of(Arithmetic /*any*/) {
  return {"add", "subtract", "multiply", "divide", "minimum", "maximum", "power", "greater", "greater_equal", "equal"};
}

/// result = a ∘ b. Each side has the result's shape, or is one row of it, or one number. The result may be a side.
void combine(Arithmetic operation, ConstView a, ConstView b, View result);
/// The slopes of `power` along its base and its exponent, for sides as in `combine`.
void power_slope_along_base(ConstView base, ConstView exponent, View result);
void power_slope_along_exponent(ConstView base, ConstView exponent, View result);

/// `chosen` where the condition is not zero, and `other` elsewhere. A side that is empty stands for zeros.
void choose(std::span<const float> conditions, std::span<const float> chosen, std::span<const float> other,
            std::span<float> result);

}  // namespace adanet::kernels
