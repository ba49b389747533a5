#pragma once

// The largest candidates that a spec may ask for, far above real use. docs/limits.md lists them.

#include <cstddef>
#include <cstdint>

namespace adanet {

inline constexpr std::size_t most_pool_candidates = 1000;

inline constexpr std::size_t most_hidden_layers = 256;
inline constexpr int most_units = 16384;
inline constexpr std::size_t most_blocks = 32;
inline constexpr int most_convolutions_in_a_block = 64;
inline constexpr int most_filters = 4096;

inline constexpr std::int64_t most_trees = 1'000'000;
inline constexpr int most_leaves = 1 << 24;

}  // namespace adanet
