#include "adanet/machine/cgroups.h"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

#include "adanet/text/text.h"

namespace adanet {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

Words words_of(std::istream&& stream) { return {std::istream_iterator<std::string>(stream), {}}; }

/// Part of a hierarchy of groups. A container often sees only its own group, as the top.
struct GroupMount {
  fs::path top_group;
  fs::path folder;
  /// In version 1 its controllers, among other options. Empty in version 2, which has one hierarchy.
  std::string options;

  bool has(const std::string& controllers) const {
    if (options.empty() || controllers.empty()) return options == controllers;
    const std::string first = controllers.substr(0, controllers.find(','));
    return fmt::format(",{},", options).find(fmt::format(",{},", first)) != std::string::npos;
  }
};

// The kernel writes a space in a path as \040.
std::string without_octal_escapes(std::string path) {
  for (std::size_t at = path.find('\\'); at != std::string::npos && at + 3 < path.size();
       at = path.find('\\', at + 1)) {
    path.replace(at, 4, 1, static_cast<char>(std::strtol(path.substr(at + 1, 3).c_str(), nullptr, 8)));
  }
  return path;
}

// A line is: id, parent, device, root, mount point, options, any number of tags, "-", type, source, more options.
std::vector<GroupMount> group_mounts(const fs::path& root) {
  std::vector<GroupMount> mounts;
  std::ifstream file(root / "proc/self/mountinfo");
  for (std::string line; std::getline(file, line);) {
    const Words words = words_of(std::istringstream(line));
    const auto dash = std::ranges::find(words, "-");
    if (dash - words.begin() < 6 || words.end() - dash < 3 || (dash[1] != "cgroup" && dash[1] != "cgroup2")) continue;
    mounts.push_back({.top_group = without_octal_escapes(words[3]),
                      .folder = root / fs::path(without_octal_escapes(words[4])).relative_path(),
                      .options = dash[1] == "cgroup" ? words.back() : ""});
  }
  return mounts;
}

// "No limit" is written as `max`, -1 or about 2⁶³, and each comes back empty.
std::optional<double> limit_at(const Words& words, std::size_t position) {
  const auto number = position < words.size() ? parse_number(words[position]) : std::nullopt;
  return number && *number > 0 && *number < 0x1p62 ? number : std::nullopt;
}

template <class T>
void tighten(std::optional<T>& limit, T value) {
  limit = std::min(limit.value_or(value), value);
}

void read_group(const fs::path& group, Quotas& quotas) {
  const auto read = [&](const char* name) { return words_of(std::ifstream(group / name)); };
  const auto limit_cores = [&](std::optional<double> quota, std::optional<double> period) {
    if (quota && period) tighten(quotas.cores, *quota / *period);
  };
  const auto limit_memory = [&](std::optional<double> bytes) {
    if (bytes) tighten(quotas.memory_bytes, static_cast<std::size_t>(*bytes));
  };
  const Words bandwidth = read("cpu.max");
  limit_cores(limit_at(bandwidth, 0), limit_at(bandwidth, 1));
  limit_cores(limit_at(read("cpu.cfs_quota_us"), 0), limit_at(read("cpu.cfs_period_us"), 0));
  // Over memory.high a process is not killed, but slowed almost to a stop.
  for (const char* name : {"memory.max", "memory.high", "memory.limit_in_bytes"}) limit_memory(limit_at(read(name), 0));
  // Version 1 also tells the limit of parents that are not mounted.
  const Words statistics = read("memory.stat");
  const auto inherited = std::ranges::find(statistics, "hierarchical_memory_limit");
  limit_memory(limit_at(statistics, static_cast<std::size_t>(inherited - statistics.begin()) + 1));
}

void read_groups_down_to(const fs::path& own_group, const GroupMount& mount, Quotas& quotas) {
  const fs::path below_top = own_group.lexically_relative(mount.top_group);
  if (below_top.empty() || *below_top.begin() == "..") return;  // this mount shows other groups
  fs::path group = mount.folder;
  read_group(group, quotas);
  for (const fs::path& part : below_top) read_group(group /= part, quotas);
}

}  // namespace

Quotas read_quotas(const fs::path& root) {
  const std::vector<GroupMount> mounts = group_mounts(root);
  Quotas quotas;
  std::ifstream memberships(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string group;
  while (std::getline(memberships, id, ':') && std::getline(memberships, controllers, ':') &&
         std::getline(memberships, group)) {
    for (const GroupMount& mount : mounts) {
      if (mount.has(controllers)) read_groups_down_to(group, mount, quotas);
    }
  }
  return quotas;
}

}  // namespace adanet
