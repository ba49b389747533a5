#pragma once

#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace adanet {

/// Opens a file for reading, or throws an InputError that says why it cannot.
std::ifstream open_input(const std::filesystem::path& path);

std::string read_file(const std::filesystem::path& path);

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
