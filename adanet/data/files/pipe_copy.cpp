#include "adanet/data/files/pipe_copy.h"

#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace adanet {
namespace {

[[noreturn]] void fail_to_copy() {
  throw std::system_error(errno, std::generic_category(), "its copy in the temporary folder (TMPDIR)");
}

OpenFile nameless_file() {
  std::string path = std::filesystem::temp_directory_path() / "adanet-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) fail_to_copy();
  unlink(path.c_str());
  return OpenFile(fdopen(descriptor, "w+b"));
}

}  // namespace

void PipeCopy::keep(std::span<const char> bytes) {
  constexpr std::size_t most_in_memory = std::size_t{16} << 20U;
  size_ += bytes.size();
  if (size_ <= most_in_memory) {
    start_.append(bytes.data(), bytes.size());
    return;
  }
  if (!rest_) rest_ = nameless_file();
  if (std::fwrite(bytes.data(), 1, bytes.size(), rest_.get()) < bytes.size() || std::fflush(rest_.get()) != 0)
    fail_to_copy();
}

std::size_t PipeCopy::read(std::size_t offset, std::span<char> bytes) {
  if (offset < start_.size()) return start_.copy(bytes.data(), bytes.size(), offset);
  if (offset < size_) {
    const ssize_t got =
        pread(fileno(rest_.get()), bytes.data(), bytes.size(), static_cast<off_t>(offset - start_.size()));
    if (got <= 0) fail_to_copy();
    return static_cast<std::size_t>(got);
  }
  const std::size_t got = std::fread(bytes.data(), 1, bytes.size(), pipe_.get());
  if (std::ferror(pipe_.get()) != 0) throw std::system_error(errno, std::generic_category());
  keep(bytes.first(got));
  return got;
}

}  // namespace adanet
