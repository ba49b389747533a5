#include "adanet/system/file_access.h"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <tuple>

namespace adanet {
namespace {

constexpr const char* access_list_attribute = "system.posix_acl_access";

struct Access {
  uid_t owner = 0;
  gid_t group = 0;
  mode_t mode = 0;
  /// As the kernel stores it. Empty if the mode says all.
  std::string list;
};

std::mutex removed_mutex;
std::map<std::filesystem::path, Access> removed_files;

std::optional<Access> access_of(const std::filesystem::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) {
    const std::scoped_lock lock(removed_mutex);
    const auto removed = removed_files.find(path);
    return removed == removed_files.end() ? std::nullopt : std::optional(removed->second);
  }
  std::string list(XATTR_SIZE_MAX, '\0');
  list.resize(std::max<ssize_t>(getxattr(path.c_str(), access_list_attribute, list.data(), list.size()), 0));
  list.shrink_to_fit();
  return Access{status.st_uid, status.st_gid, status.st_mode & ACCESSPERMS, std::move(list)};
}

}  // namespace

bool make_replacement(const std::filesystem::path& replacement, const std::filesystem::path& original) {
  const mode_t mode = access_of(original) ? S_IRUSR | S_IWUSR : DEFFILEMODE;
  unlink(replacement.c_str());  // What a killed process left has a mode of its own.
  const int file = open(replacement.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
  return file >= 0 && close(file) == 0;
}

// Whatever fails here, as on a file system without owners, leaves the file more private and not less.
void inherit_access(const std::filesystem::path& replacement, const std::filesystem::path& original) {
  const std::optional<Access> access = access_of(original);
  if (!access) return;
  const char* const path = replacement.c_str();
  const bool has_group = chown(path, static_cast<uid_t>(-1), access->group) == 0;
  removexattr(path, access_list_attribute);  // the folder's default
  if (has_group && !access->list.empty()) {
    setxattr(path, access_list_attribute, access->list.data(), access->list.size(), 0);  // It sets the mode too.
  } else {
    chmod(path, has_group ? access->mode : access->mode & ~S_IRWXG);
  }
  std::ignore = chown(path, access->owner, static_cast<gid_t>(-1));

  const std::scoped_lock lock(removed_mutex);
  removed_files.erase(original);
}

void remove_until_replaced(const std::filesystem::path& original) {
  if (const std::optional<Access> access = access_of(original)) {
    const std::scoped_lock lock(removed_mutex);
    removed_files[original] = *access;
  }
  std::filesystem::remove_all(original);
}

}  // namespace adanet
