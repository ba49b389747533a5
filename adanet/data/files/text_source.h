#pragma once

#include <optional>

#include "adanet/data/files/byte_source.h"

namespace adanet {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A file's text in UTF-8, with no byte-order mark. Unless an encoding is given, UTF-16 is known by its first bytes,
/// and bytes that are not UTF-8 are taken for Windows-1252.
class TextSource {
 public:
  TextSource(ByteSource bytes, const std::optional<std::string>& encoding);

  const std::string& name() const { return bytes_.name(); }
  /// Appends the text of about `count` bytes. False once the file has ended.
  bool read(std::size_t count, std::string& text);
  bool assumed_windows_1252() const { return !declared_ && converter_; }

 private:
  struct Closer {
    void operator()(void* converter) const;
  };

  void open_converter(const std::string& encoding);
  /// Returns how many bytes it used, which is all but a last character that is incomplete.
  std::size_t convert(std::string_view bytes, std::string& text);
  std::size_t repair(std::string_view bytes, bool more, std::string& text);
  [[noreturn]] void refuse_encoding() const;

  ByteSource bytes_;
  std::optional<std::string> declared_;
  std::unique_ptr<void, Closer> converter_;
  std::string pending_;
  bool started_ = false;
};

/// A cell that comes from no file, read as a file's would be.
std::string as_utf8(std::string_view cell);

}  // namespace adanet
