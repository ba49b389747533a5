#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "adanet/base/clock.h"
#include "adanet/data/files/pipe_copy.h"

struct z_stream_s;  // NOLINT(readability-identifier-naming): zlib's name

namespace adanet {

/// The bytes of a file, or of standard input for "-", unpacked if they are gzipped. Plain bytes that were appended to
/// gzip data follow it, as with `zcat -f`. Faults are InputErrors.
class ByteSource {
 public:
  /// A pipe is read through `copy`, if there is one, from its start each time.
  explicit ByteSource(const std::filesystem::path& path, Deadline deadline = {}, PipeCopy* copy = nullptr);

  const std::string& name() const { return name_; }
  const Deadline& deadline() const { return deadline_; }

  /// The next bytes, which stay unread. Fewer than `count` only at the end.
  std::string_view peek(std::size_t count);
  /// Appends `count` bytes, or as many as are left, and returns whether there were that many. Memory is taken as
  /// the bytes arrive, so a count from a damaged file does no harm.
  bool read(std::size_t count, std::string& bytes);

  /// Known only for a plain file, which is the one kind that can be read in any order.
  std::optional<std::size_t> bytes_left() const;
  /// Of such a file, and otherwise 0.
  double share_read() const;
  /// For such a file: appends the `count` bytes that are `offset` ahead, which stay unread.
  void peek_at(std::size_t offset, std::size_t count, std::string& bytes) const;

 private:
  struct Closer {
    void operator()(z_stream_s* stream) const;
  };

  [[noreturn]] void refuse_file() const;
  std::size_t position() const;
  std::size_t fill(std::span<char> bytes);
  bool load();
  void start_member();
  void unpack();
  bool advance();

  std::string name_;
  Deadline deadline_;
  /// One of these two is set.
  OpenFile file_;
  PipeCopy* copy_ = nullptr;
  std::size_t loaded_bytes_ = 0;
  /// As the file has them.
  std::string stored_;
  /// Set within a member of gzip data.
  std::unique_ptr<z_stream_s, Closer> inflater_;
  bool is_gzipped_ = false;
  std::string ready_;
};

}  // namespace adanet
