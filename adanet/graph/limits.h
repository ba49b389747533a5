#pragma once

// Far above real use, and low enough that no product of two sizes overflows. docs/limits.md lists them.

#include <cstddef>

namespace adanet {

/// In one parameter, or for each row in any other value.
inline constexpr std::size_t most_numbers_in_a_value = std::size_t{1} << 30U;
/// In all the trainable parameters of one graph. Frozen ones do not count.
inline constexpr std::size_t most_trainable_numbers = 250'000'000;

}  // namespace adanet
