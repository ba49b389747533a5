#pragma once

#include <cstddef>

namespace adanet::testing {

/// How often this thread has called `operator new`.
std::size_t allocations_so_far();

}  // namespace adanet::testing
