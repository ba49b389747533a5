#pragma once

#include <array>
#include <cstdint>

#pragma GCC visibility push(default)
namespace adanet {

/// Why a search ended. Checkpoints store the number, so new reasons go last.
enum class SearchEnd : std::uint8_t { max_iterations, time_limit, no_candidates, no_gain };
constexpr std::array<const char*, 4> names_of(SearchEnd /*any*/) {
  return {"max_iterations", "time_limit", "no_candidates", "no_gain"};
}

/// What follows "The search stopped because".
const char* explain(SearchEnd end);

}  // namespace adanet
#pragma GCC visibility pop
