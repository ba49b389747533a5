#pragma once

#include <cstddef>
#include <optional>

namespace adanet {

/// The cores that CPU affinity and quotas leave this process, as far as their threads fit.
std::size_t available_cores();

/// As many of them as take at most half of what `ulimit -v` and `-d` leave, and at least one.
std::size_t threads_that_fit(std::size_t wanted);
/// The same for a number that the user may have left unset, which then means all the usable cores.
std::size_t threads_to_use(std::optional<std::size_t> wanted);

std::size_t page_bytes();

/// Physical memory, or the quota where that is lower. Other processes may share it.
std::size_t available_memory_bytes();

/// How much more this process can allocate under `ulimit -v` and `-d`, less what that many threads will map for
/// themselves. Nothing if neither is set.
std::optional<std::size_t> allocatable_bytes(std::size_t threads = 1);

/// The memory that this process holds now, besides that of mapped files.
std::size_t resident_bytes();

/// Gives the system what the allocator has kept of freed memory, which one large block could not use.
void release_free_memory();

/// Has the allocator keep freed memory, so that each batch of a stream does not fault its pages in anew. It is a
/// setting of the whole process, and so only for the program.
void keep_free_memory();

}  // namespace adanet
