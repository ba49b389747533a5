#pragma once

#include <filesystem>

namespace adanet {

/// Keeps other processes that take this lock out of a folder. The system releases it when a process dies.
class FolderLock {
 public:
  /// Throws an InputError if another holds it.
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_;
};

}  // namespace adanet
