#pragma once

// Well above real use. Past one of these comes a quick refusal.

#include <cstddef>

namespace adanet {

inline constexpr std::size_t most_file_columns = 200'000;
inline constexpr std::size_t most_rows_in_table = 2'000'000'000;
inline constexpr std::size_t most_classes = 1000;
inline constexpr std::size_t most_targets = 1000;
inline constexpr std::size_t longest_cell_bytes = 16'000'000;
inline constexpr std::size_t longest_record_bytes = 64'000'000;

}  // namespace adanet
