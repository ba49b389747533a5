#pragma once

#include <cstddef>
#include <span>

namespace adanet::kernels {

/// How many of the values are further than `distance` from `centre`. NaN never is, and if `distance` is negative all
/// others are.
std::size_t count_beyond(std::span<const double> values, double centre, double distance);

}  // namespace adanet::kernels
