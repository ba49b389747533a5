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

/// Reads cgroup v1 and v2 limits, from wherever the `proc` folder under `root` says that they are mounted.
Quotas read_quotas(const std::filesystem::path& root = "/");

}  // namespace adanet
