#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace adanet::testing {

/// A new temporary folder, removed with all its contents at the end.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string path(const std::string& name = "") const { return (root_ / name).string(); }
  /// Makes any folders in `name`, and returns the file's path.
  std::string write(const std::string& name, std::string_view contents) const;
  std::string read(const std::string& name) const;
  bool has(const std::string& name) const { return std::filesystem::exists(root_ / name); }

 private:
  std::filesystem::path root_;
};

}  // namespace adanet::testing
