#include "adanet/data/byte_source.h"

#include <fmt/format.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "adanet/base/error.h"

namespace adanet {

void ByteSource::Closer::operator()(gzFile_s* file) const { gzclose_r(file); }

ByteSource::ByteSource(const std::filesystem::path& path) : name_(path == "-" ? "standard input" : path.string()) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw InputError(fmt::format("cannot read {}: it is a folder, not a file", name_));
  }
  file_.reset(path == "-" ? gzdopen(dup(STDIN_FILENO), "rb") : gzopen(path.c_str(), "rb"));
  if (!file_) throw InputError(fmt::format("cannot read {}: {}", name_, std::generic_category().message(errno)));
  gzbuffer(file_.get(), 1U << 16U);
}

bool ByteSource::fetch(std::size_t count, std::string& bytes) {
  constexpr std::size_t step = std::size_t{1} << 18U;
  while (count > 0) {
    const std::size_t start = bytes.size();
    const auto wanted = static_cast<unsigned>(std::min(count, step));
    bytes.resize(start + wanted);
    const int got = gzread(file_.get(), bytes.data() + start, wanted);
    int fault = Z_OK;
    gzerror(file_.get(), &fault);
    if (fault == Z_ERRNO) {
      throw InputError(fmt::format("cannot read {}: {}", name_, std::generic_category().message(errno)));
    }
    if (fault != Z_OK || got < 0) {
      throw InputError(fmt::format("{}: the gzip data is {}", name_, fault == Z_BUF_ERROR ? "cut short" : "damaged"));
    }
    bytes.resize(start + static_cast<std::size_t>(got));
    if (static_cast<unsigned>(got) < wanted) return false;
    count -= wanted;
  }
  return true;
}

std::string_view ByteSource::peek(std::size_t count) {
  if (peeked_.size() < count) fetch(count - peeked_.size(), peeked_);
  return std::string_view(peeked_).substr(0, count);
}

bool ByteSource::read(std::size_t count, std::string& bytes) {
  const std::size_t at_hand = std::min(count, peeked_.size());
  bytes.append(peeked_, 0, at_hand);
  peeked_.erase(0, at_hand);
  return fetch(count - at_hand, bytes);
}

}  // namespace adanet
