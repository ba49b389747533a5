#include "adanet/data/files/byte_source.h"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "adanet/base/error.h"

namespace adanet {
namespace {

constexpr std::size_t step_bytes = std::size_t{1} << 16U;
constexpr std::string_view gzip_signature = "\x1F\x8B";

}  // namespace

void ByteSource::Closer::operator()(z_stream_s* stream) const {
  inflateEnd(stream);
  delete stream;
}

ByteSource::ByteSource(const std::filesystem::path& path, Deadline deadline, PipeCopy* copy)
    : name_(path == "-" ? "standard input" : path.string()), deadline_(deadline) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored)) {
    throw InputError(fmt::format("cannot read {}: it is a folder, not a file", name_));
  }
  if (path == "-" || !std::filesystem::is_regular_file(path, ignored)) copy_ = copy;
  if (copy_ == nullptr || !copy_->is_started()) {
    file_.reset(path == "-" ? fdopen(dup(STDIN_FILENO), "rb") : std::fopen(path.c_str(), "rb"));
    if (!file_) refuse_file();
    if (copy_ != nullptr) copy_->start(std::move(file_));
  }
  start_member();
}

void ByteSource::refuse_file() const {
  throw InputError(fmt::format("cannot read {}: {}", name_, std::generic_category().message(errno)));
}

std::size_t ByteSource::fill(std::span<char> bytes) {
  if (copy_ == nullptr) {
    const std::size_t got = std::fread(bytes.data(), 1, bytes.size(), file_.get());
    if (std::ferror(file_.get()) != 0) refuse_file();
    return got;
  }
  try {
    return copy_->read(loaded_bytes_, bytes);
  } catch (const std::system_error& error) {
    throw InputError(fmt::format("cannot read {}: {}", name_, error.what()));
  }
}

// False at the end of the file.
bool ByteSource::load() {
  deadline_.throw_if_passed();
  const std::size_t start = stored_.size();
  stored_.resize(start + step_bytes);
  stored_.resize(start + fill(std::span(stored_).subspan(start)));
  loaded_bytes_ += stored_.size() - start;
  return stored_.size() > start;
}

void ByteSource::start_member() {
  inflater_.reset();
  if (stored_.size() < gzip_signature.size()) load();
  if (!stored_.starts_with(gzip_signature)) return;
  is_gzipped_ = true;
  inflater_.reset(new z_stream{});
  constexpr int with_gzip_wrapper = MAX_WBITS + 16;
  if (inflateInit2(inflater_.get(), with_gzip_wrapper) != Z_OK) throw std::bad_alloc();
}

// zlib's own gzread would drop, unseen, whatever follows the last member.
void ByteSource::unpack() {
  if (stored_.empty() && !load()) throw InputError(name_ + ": the gzip data is cut short");
  z_stream& stream = *inflater_;
  ready_.append(4 * step_bytes, 0);
  stream.next_in = reinterpret_cast<Bytef*>(stored_.data());
  stream.avail_in = static_cast<uInt>(stored_.size());
  stream.next_out = reinterpret_cast<Bytef*>(ready_.data() + ready_.size() - 4 * step_bytes);
  stream.avail_out = 4 * step_bytes;
  const int outcome = inflate(&stream, Z_NO_FLUSH);
  if (outcome != Z_OK && outcome != Z_STREAM_END) throw InputError(name_ + ": the gzip data is damaged");
  ready_.erase(ready_.size() - stream.avail_out);
  stored_.erase(0, stored_.size() - stream.avail_in);
  if (outcome == Z_OK) return;
  do {
    stored_.erase(0, stored_.find_first_not_of('\0'));  // with which archivers fill a block
  } while (stored_.empty() && load());
  start_member();
}

// False at the end of the file.
bool ByteSource::advance() {
  deadline_.throw_if_passed();
  if (inflater_) {
    unpack();
    return true;
  }
  if (stored_.empty() && !load()) return false;
  if (ready_.empty()) ready_.swap(stored_);
  ready_ += stored_;
  stored_.clear();
  return true;
}

std::string_view ByteSource::peek(std::size_t count) {
  while (ready_.size() < count && advance()) {
  }
  return std::string_view(ready_).substr(0, count);
}

bool ByteSource::read(std::size_t count, std::string& bytes) {
  do {
    const std::size_t taken = std::min(count, ready_.size());
    bytes.append(ready_, 0, taken);
    ready_.erase(0, taken);
    count -= taken;
  } while (count > 0 && advance());
  return count == 0;
}

std::size_t ByteSource::position() const {
  return static_cast<std::size_t>(ftello(file_.get())) - stored_.size() - ready_.size();
}

std::optional<std::size_t> ByteSource::bytes_left() const {
  struct stat status{};
  if (is_gzipped_ || copy_ != nullptr || fstat(fileno(file_.get()), &status) != 0 || !S_ISREG(status.st_mode)) {
    return std::nullopt;
  }
  return static_cast<std::size_t>(status.st_size) - position();
}

double ByteSource::share_read() const {
  const std::optional<std::size_t> left = bytes_left();
  return left ? static_cast<double>(position()) / static_cast<double>(position() + *left) : 0;
}

void ByteSource::peek_at(std::size_t offset, std::size_t count, std::string& bytes) const {
  bytes.resize(bytes.size() + count);
  const ssize_t got =
      pread(fileno(file_.get()), &bytes[bytes.size() - count], count, static_cast<off_t>(position() + offset));
  if (got < 0) refuse_file();
  if (static_cast<std::size_t>(got) < count) throw InputError(name_ + " was cut short while it was being read");
}

}  // namespace adanet
