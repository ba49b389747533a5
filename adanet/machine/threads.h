#pragma once

#include <cstddef>
#include <functional>

namespace adanet {

/// Runs `work` with exactly `threads` threads behind the calls of parallel.h. They are its own, and it changes no
/// setting of the process.
void with_threads(std::size_t threads, const std::function<void()>& work);

}  // namespace adanet
