#pragma once

#include <cstddef>
#include <span>
#include <string_view>

namespace adanet::kernels {

/// How many of the values are further than `distance` from `centre`. NaN never is, and if `distance` is negative all
/// others are.
std::size_t count_beyond(std::span<const double> values, double centre, double distance);

/// A carriage return and a line feed after it count once.
std::size_t count_line_ends(std::string_view text);

}  // namespace adanet::kernels
