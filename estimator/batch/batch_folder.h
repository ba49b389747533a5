#pragma once

#include <filesystem>
#include <string>
#include "adanet/system/folder_lock.h"

namespace adanet {

/// A batch's output: a folder for each run, the comparison, and in `batch/` each run's spec and log.
class BatchFolder {
 public:
  /// Makes and locks it. Throws an InputError if the comparison would replace files that are not a batch's.
  explicit BatchFolder(const std::filesystem::path& path);

  /// Whether a run of this name would collide with the batch's own files.
  static bool uses_name(const std::string& name);

  std::filesystem::path run(const std::string& name) const { return path_ / name; }
  std::filesystem::path spec(const std::string& name) const;
  std::filesystem::path log(const std::string& name) const;
  std::filesystem::path summary() const;
  std::filesystem::path page() const;
  /// These two are an experiment's.
  std::filesystem::path methods() const;
  std::filesystem::path splits() const;

  /// Marks a run as one to overwrite. Its search removes the mark along with the old results, so a batch that is
  /// interrupted still knows which runs to start again and which to resume.
  void supersede(const std::string& name) const;
  bool is_superseded(const std::string& name) const;
  void reinstate(const std::string& name) const;

 private:
  std::filesystem::path path_;
  FolderLock lock_;
};

}  // namespace adanet
