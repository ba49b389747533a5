#include "adanet/base/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <sstream>
#include <system_error>
#include <utility>

#include "adanet/base/error.h"

namespace adanet {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

// A rename would replace a link, a device or a pipe, where the user means to write through it.
bool can_be_replaced(const std::filesystem::path& path) {
  std::error_code ignored;
  const auto status = std::filesystem::symlink_status(path, ignored);
  return !std::filesystem::exists(status) || std::filesystem::is_regular_file(status);
}

}  // namespace

std::ifstream open_input(const std::filesystem::path& path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw InputError(fmt::format("cannot read {}: it is a folder, not a file", path.string()));
  }
  std::ifstream stream(path, std::ios::binary);
  if (!stream) throw InputError(fmt::format("cannot read {}: {}", path.string(), last_error()));
  return stream;
}

std::string read_file(const std::filesystem::path& path) {
  std::ostringstream contents;
  contents << open_input(path).rdbuf();
  return std::move(contents).str();
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError(fmt::format("cannot make the folder {}: {}", folder.string(), error.message()));
}

AtomicFile::AtomicFile(std::filesystem::path path) : path_(std::move(path)) {
  if (can_be_replaced(path_)) temporary_ = fmt::format("{}.{}.tmp", path_.string(), getpid());
  stream_.open(temporary_.empty() ? path_ : temporary_, std::ios::binary);
  if (!stream_) throw InputError(fmt::format("cannot write {}: {}", path_.string(), last_error()));
}

AtomicFile::~AtomicFile() {
  std::error_code ignored;
  if (!temporary_.empty()) std::filesystem::remove(temporary_, ignored);
}

void AtomicFile::commit() {
  stream_.close();
  if (!stream_) throw StorageError(fmt::format("cannot write {}: {}", path_.string(), last_error()));
  if (!temporary_.empty()) std::filesystem::rename(temporary_, path_);
  temporary_.clear();
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
  AtomicFile file(path);
  file.stream() << contents;
  file.commit();
}

}  // namespace adanet
