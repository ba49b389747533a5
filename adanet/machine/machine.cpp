#include "adanet/machine/machine.h"

#include <malloc.h>
#include <oneapi/tbb/info.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>

#include "adanet/machine/cgroups.h"

namespace adanet {
namespace {

// Little of this is ever touched, but `ulimit` counts it all. OpenBLAS tries for ever to map a buffer that is denied.
constexpr double blas_buffer_bytes = 129 * 0x1p20;
constexpr double stack_and_arena_bytes = (8 + 64) * 0x1p20;
constexpr double bytes_mapped_by_thread = blas_buffer_bytes + stack_and_arena_bytes;

std::optional<double> room_under_ulimit() {
  // In pages: all that is mapped, four other counts, then data and stack.
  std::array<std::size_t, 6> mapped{};
  std::ifstream counts("/proc/self/statm");
  for (std::size_t& pages : mapped) counts >> pages;
  std::optional<double> room;
  for (const auto& [resource, pages] : {std::pair(RLIMIT_AS, mapped.front()), {RLIMIT_DATA, mapped.back()}}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY) continue;
    const double left = static_cast<double>(limit.rlim_cur) - static_cast<double>(pages * page_bytes());
    room = std::min(room.value_or(left), left);
  }
  return room;
}

}  // namespace

std::size_t available_cores() {
  auto cores = static_cast<double>(tbb::info::default_concurrency());
  if (const auto quota = read_quotas().cores) cores = std::min(cores, std::ceil(*quota));
  return threads_that_fit(static_cast<std::size_t>(cores));
}

std::size_t threads_that_fit(std::size_t wanted) {
  const auto room = room_under_ulimit();
  if (!room) return wanted;
  return std::min(wanted, static_cast<std::size_t>(std::max(*room / 2 / bytes_mapped_by_thread, 1.0)));
}

std::size_t threads_to_use(std::optional<std::size_t> wanted) {
  return wanted ? threads_that_fit(*wanted) : available_cores();
}

std::size_t page_bytes() { return static_cast<std::size_t>(sysconf(_SC_PAGE_SIZE)); }

std::size_t available_memory_bytes() {
  const std::size_t physical = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * page_bytes();
  return std::min(physical, read_quotas().memory_bytes.value_or(physical));
}

std::optional<std::size_t> allocatable_bytes(std::size_t threads) {
  const auto room = room_under_ulimit();
  if (!room) return std::nullopt;
  // No more than the half that they were given, since some have mapped their part already.
  const double for_threads = std::min(static_cast<double>(threads) * bytes_mapped_by_thread, *room / 2);
  return static_cast<std::size_t>(std::max(*room - std::max(for_threads, blas_buffer_bytes), 0.0));
}

std::size_t resident_bytes() {
  // In pages: all that is mapped, what is resident, and the part of that which files back.
  std::array<std::size_t, 3> counts{};
  std::ifstream file("/proc/self/statm");
  for (std::size_t& pages : counts) file >> pages;
  return (counts[1] - counts[2]) * page_bytes();
}

void release_free_memory() { malloc_trim(0); }

void keep_free_memory() {
  constexpr int largest_kept_block = 32 << 20;  // the most that glibc allows
  mallopt(M_MMAP_THRESHOLD, largest_kept_block);
  mallopt(M_TRIM_THRESHOLD, 8 * largest_kept_block);
}

}  // namespace adanet
