#include "adanet/system/files.h"

#include <fmt/format.h>
#include <linux/magic.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <optional>
#include <sstream>
#include <system_error>
#include <utility>

#include "adanet/base/error.h"
#include "adanet/system/file_access.h"
#include "adanet/system/temporaries.h"

namespace adanet {
namespace {

std::string last_error() { return std::generic_category().message(errno); }

// As /dev/stdout leads to. Such a link stands for an open file, and not for its name.
bool is_descriptor_link(const std::filesystem::path& link) {
  struct statfs system{};
  return statfs(link.parent_path().c_str(), &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
}

// The file at the end of any links. There is none for a device, a pipe or an open file, which are written through.
std::optional<std::filesystem::path> file_to_replace(std::filesystem::path path) {
  constexpr int most_links = 40;
  std::error_code ignored;
  for (int links = 0; std::filesystem::is_symlink(path, ignored); ++links) {
    if (links == most_links || is_descriptor_link(path)) return std::nullopt;
    path = path.parent_path() / std::filesystem::read_symlink(path);
  }
  if (std::filesystem::exists(path, ignored) && !std::filesystem::is_regular_file(path, ignored)) return std::nullopt;
  return path;
}

// "<file>.<thread>.tmp", and back.
std::filesystem::path temporary_for(const std::filesystem::path& file) {
  return fmt::format("{}.{}.tmp", file.string(), gettid());
}

std::filesystem::path replaced_by(std::filesystem::path temporary) {
  return temporary.replace_extension().replace_extension();
}

void discard(const std::filesystem::path& temporary) {
  if (temporary.empty()) return;
  unlink(temporary.c_str());
  unlist_temporary(temporary);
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
  if (const auto file = file_to_replace(path_)) {
    temporary_ = temporary_for(*file);
    list_temporary(temporary_);
    if (make_replacement(temporary_, *file)) stream_.open(temporary_, std::ios::binary);
  } else {
    stream_.open(path_, std::ios::binary | std::ios::app);  // Standard output may hold earlier results.
  }
  if (stream_.is_open()) return;
  const std::string reason = last_error();
  discard(temporary_);
  throw InputError(fmt::format("cannot write {}: {}", path_.string(), reason));
}

AtomicFile::~AtomicFile() { discard(temporary_); }

void AtomicFile::commit() {
  stream_.close();
  if (!stream_) throw StorageError(fmt::format("cannot write {}: {}", path_.string(), last_error()));
  if (temporary_.empty()) return;
  const std::filesystem::path file = replaced_by(temporary_);
  inherit_access(temporary_, file);
  if (rename(temporary_.c_str(), file.c_str()) != 0)
    throw StorageError(fmt::format("cannot write {}: {}", path_.string(), last_error()));
  unlist_temporary(temporary_);
  temporary_.clear();
}

void write_file(const std::filesystem::path& path, std::string_view contents) {
  AtomicFile file(path);
  file.stream() << contents;
  file.commit();
}

}  // namespace adanet
