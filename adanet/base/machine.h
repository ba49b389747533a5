#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>

namespace adanet {

/// What a container or service manager allows this process: the tightest limits of its control group and the parents.
struct Quotas {
  std::optional<double> cores;
  std::optional<std::size_t> memory_bytes;
};

/// Reads cgroup v1 and v2 limits from the `proc` and `sys` folders under `root`.
Quotas read_quotas(const std::filesystem::path& root = "/");

/// The cores that CPU affinity and quotas leave this process.
std::size_t available_cores();

/// Physical memory, or the quota where that is lower.
std::size_t available_memory_bytes();

}  // namespace adanet
