#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "adanet/data/files/byte_source.h"

namespace adanet {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// A file's text, converted from one encoding to UTF-8, with no byte-order mark.
class TextSource {
 public:
  /// `encoding` is a name that iconv knows. `remedy` ends the error for bytes that do not fit it.
  TextSource(ByteSource bytes, std::string encoding, std::string remedy);

  const ByteSource& bytes() const { return bytes_; }
  /// Appends the text of about `count` bytes to `text`, which starts on `first_line`. False once the file has ended.
  bool read(std::size_t count, std::size_t first_line, std::string& text);

 private:
  struct Closer {
    void operator()(void* converter) const;
  };

  /// Returns iconv's reason for stopping, or 0.
  int call_converter(char** input, std::size_t* left, std::string& text);
  /// Takes all of the pending bytes but a last character that may go on. False if it stops at some that do not fit.
  bool convert(bool is_last, std::string& text);

  ByteSource bytes_;
  std::string encoding_;
  std::string remedy_;
  std::unique_ptr<void, Closer> converter_;
  std::string pending_;
  bool started_ = false;
};

}  // namespace adanet
