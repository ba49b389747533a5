#pragma once

#include <array>
#include <cstdint>
#include <span>

#pragma GCC visibility push(default)
namespace adanet::debug {

/// A number that stands in for a whole tensor.
enum class Reduction : std::uint8_t {
  min,
  max,
  mean,
  std,
  l1,
  l2,
  abs_min,
  abs_max,
  abs_mean,
  abs_std,
  abs_l1,
  abs_l2
};
constexpr std::array<const char*, 12> names_of(Reduction /*any*/) {
  return {"min", "max", "mean", "std", "l1", "l2", "abs_min", "abs_max", "abs_mean", "abs_std", "abs_l1", "abs_l2"};
}

/// NaN if there is no value, or if any is NaN. `std` divides by the number of values.
double reduce(Reduction reduction, std::span<const float> values);

}  // namespace adanet::debug
#pragma GCC visibility pop
