#pragma once

#include <cstddef>
#include <functional>

namespace adanet {

/// Runs `work` with exactly `threads` threads behind the calls below. They are its own, and it changes no setting of
/// the process.
void with_threads(std::size_t threads, const std::function<void()>& work);

/// How many threads the calls below can use from here.
std::size_t thread_count();

/// Runs short tasks 0 … count − 1 on whichever threads are idle. While it waits, the caller takes on no other work.
/// Denormal numbers count as zero inside a task, on every thread alike.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// The same over `count` items in blocks: `task(first, size)`, where only the last block is short of `block_size`.
void parallel_blocks(std::size_t count, std::size_t block_size,
                     const std::function<void(std::size_t, std::size_t)>& task);

/// As `parallel_for`, for long tasks, which start in order.
void parallel_queue(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace adanet
