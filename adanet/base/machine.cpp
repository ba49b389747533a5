#include "adanet/base/machine.h"

#include <oneapi/tbb/info.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <string>
#include <vector>

#include "adanet/base/text.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;

// "No limit" is written as `max` or -1, and both come back empty.
std::optional<double> positive_word(const fs::path& file, int position = 0) {
  std::ifstream stream(file);
  std::string word;
  for (int i = 0; i <= position; ++i) {
    if (!(stream >> word)) return std::nullopt;
  }
  const auto number = parse_number(word);
  return number && *number > 0 ? number : std::nullopt;
}

template <class T>
void tighten(std::optional<T>& limit, T value) {
  limit = std::min(limit.value_or(value), value);
}

void read_group(const fs::path& group, Quotas& quotas) {
  const auto limit_cores = [&](std::optional<double> quota, std::optional<double> period) {
    if (quota && period) tighten(quotas.cores, *quota / *period);
  };
  limit_cores(positive_word(group / "cpu.max"), positive_word(group / "cpu.max", 1));
  limit_cores(positive_word(group / "cpu.cfs_quota_us"), positive_word(group / "cpu.cfs_period_us"));
  for (const char* name : {"memory.max", "memory.limit_in_bytes"}) {
    constexpr double unlimited = 0x1p62;  // cgroup v1 writes about 2⁶³
    const auto bytes = positive_word(group / name);
    if (bytes && *bytes < unlimited) tighten(quotas.memory_bytes, static_cast<std::size_t>(*bytes));
  }
}

}  // namespace

Quotas read_quotas(const fs::path& root) {
  Quotas quotas;
  std::ifstream memberships(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string path;
  while (std::getline(memberships, id, ':') && std::getline(memberships, controllers, ':') &&
         std::getline(memberships, path)) {
    fs::path group = root / "sys/fs/cgroup" / controllers;
    read_group(group, quotas);
    for (const fs::path& part : fs::path(path).relative_path()) read_group(group /= part, quotas);
  }
  return quotas;
}

std::size_t available_cores() {
  const auto by_affinity = static_cast<double>(tbb::info::default_concurrency());
  return static_cast<std::size_t>(std::min(by_affinity, std::ceil(read_quotas().cores.value_or(by_affinity))));
}

std::size_t available_memory_bytes() {
  const auto pages = static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES));
  const std::size_t physical = pages * static_cast<std::size_t>(sysconf(_SC_PAGE_SIZE));
  return std::min(physical, read_quotas().memory_bytes.value_or(physical));
}

}  // namespace adanet
