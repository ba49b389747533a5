#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include "adanet/system/temporary_folder.h"

namespace adanet::testing {

/// A new temporary folder, removed with all its contents at the end.
class Scratch {
 public:
  std::string path(const std::string& name = "") const { return (root_ / name).string(); }
  /// Makes any folders in `name`, and returns the file's path.
  std::string write(const std::string& name, std::string_view contents) const;
  std::string read(const std::string& name) const;
  bool has(const std::string& name) const { return std::filesystem::exists(root_ / name); }

 private:
  TemporaryFolder folder_;
  std::filesystem::path root_ = folder_.path();
};

}  // namespace adanet::testing
