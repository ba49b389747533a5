#include "adanet/system/temporaries.h"

#include <unistd.h>

#include <array>
#include <atomic>

namespace adanet {
namespace {

// A signal handler can take no lock. There are two places for each thread that a search may have.
std::array<std::atomic<const char*>, 2048> listed_paths;
std::atomic<bool> is_ending = false;

void replace_listed(const char* old_path, const char* new_path) {
  for (std::atomic<const char*>& place : listed_paths) {
    if (const char* expected = old_path; place.compare_exchange_strong(expected, new_path)) break;
  }
  // A handler on another thread may be reading the old path, or have passed the new one's place.
  while (is_ending) pause();
}

}  // namespace

void list_temporary(const std::filesystem::path& path) { replace_listed(nullptr, path.c_str()); }

void unlist_temporary(const std::filesystem::path& path) { replace_listed(path.c_str(), nullptr); }

void remove_temporaries() {
  is_ending = true;
  for (const char* path : listed_paths) {
    if (path != nullptr && unlink(path) != 0) rmdir(path);
  }
}

}  // namespace adanet
