#include "cli/terminal.h"

#include <unistd.h>

#include <cstdio>
#include <iostream>
#include <string>

#include "adanet/text/text.h"

namespace adanet::cli {
namespace {

/// It keeps no state, so threads can share it. A character that is split between two writes is escaped.
class EscapingBuffer final : public std::streambuf {
 public:
  explicit EscapingBuffer(std::streambuf* plain) : plain_(plain) {}

  std::streambuf* plain() const { return plain_; }

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override {
    std::string_view text(bytes, static_cast<std::size_t>(count));
    std::string shown;
    for (std::size_t end = 0; (end = text.find('\n')) != std::string_view::npos; text.remove_prefix(end + 1))
      shown += printable(text.substr(0, end)) + '\n';
    shown += printable(text);
    return plain_->sputn(shown.data(), std::ssize(shown)) == std::ssize(shown) ? count : 0;
  }

  int_type overflow(int_type letter) override {
    if (letter == traits_type::eof()) return traits_type::not_eof(letter);
    const char byte = traits_type::to_char_type(letter);
    return xsputn(&byte, 1) == 1 ? letter : traits_type::eof();
  }

  int sync() override { return plain_->pubsync(); }

  std::streambuf* plain_;
};

// Never deleted, because the streams are flushed after everything else has been destroyed.
EscapingBuffer* escaped_output = nullptr;

}  // namespace

void escape_standard_streams() {
  escaped_output = new EscapingBuffer(std::cout.rdbuf());
  std::cout.rdbuf(escaped_output);
  std::cerr.rdbuf(new EscapingBuffer(std::cerr.rdbuf()));
}

std::ostream& data_output() {
  if (isatty(STDOUT_FILENO) == 0) std::cout.rdbuf(escaped_output->plain());
  return std::cout;
}

void redraw_line(std::string_view line) { std::fputs(('\r' + printable(line) + "\033[K").c_str(), stderr); }

}  // namespace adanet::cli
