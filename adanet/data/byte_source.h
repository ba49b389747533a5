#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

struct gzFile_s;  // NOLINT(readability-identifier-naming): zlib's name

namespace adanet {

/// The bytes of a file, or of standard input for "-", unpacked if they are gzipped. Faults are InputErrors.
class ByteSource {
 public:
  explicit ByteSource(const std::filesystem::path& path);

  const std::string& name() const { return name_; }

  /// The next bytes, which stay unread. Fewer than `count` only at the end.
  std::string_view peek(std::size_t count);
  /// Appends `count` bytes, or as many as are left, and returns whether there were that many. Memory is taken as
  /// the bytes arrive, so a count from a damaged file does no harm.
  bool read(std::size_t count, std::string& bytes);

 private:
  struct Closer {
    void operator()(gzFile_s* file) const;
  };

  bool fetch(std::size_t count, std::string& bytes);

  std::string name_;
  std::unique_ptr<gzFile_s, Closer> file_;
  std::string peeked_;
};

}  // namespace adanet
