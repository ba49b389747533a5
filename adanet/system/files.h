#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include "adanet/base/error.h"

namespace adanet {

/// Opens a file for reading, or throws an InputError that says why it cannot.
std::ifstream open_input(const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path);

/// Makes the folder and its parents where they are missing, or throws an InputError that says why it cannot.
void make_folder(const std::filesystem::path& folder);

/// Writes under a temporary name and renames on `commit`, so the path never holds half a file.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  std::ostream& stream() { return stream_; }
  void commit();

 private:
  std::filesystem::path path_;
  std::filesystem::path temporary_;
  std::ofstream stream_;
};

void write_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace adanet
