#include "adanet/data/files/text_source.h"

#include <fmt/format.h>
#include <iconv.h>

#include <array>
#include <cerrno>

#include "adanet/base/error.h"
#include "adanet/kernels/counting.h"
#include "adanet/text/text.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

void refuse_other_formats(ByteSource& bytes) {
  constexpr std::array<std::pair<std::string_view, const char*>, 7> formats{{
      {"PK\x03\x04", "a zip archive, such as an .xlsx or .npz file; save it as CSV or .npy, or unpack it"},
      {"\xD0\xCF\x11\xE0", "an Excel workbook; save it as CSV"},
      {"PAR1\x15", "a Parquet file, and no text"},
      {"BZh91AY", "compressed with bzip2; unpack it, or use gzip"},
      {"\xFD\x37zXZ", "compressed with xz; unpack it, or use gzip"},
      {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it, or use gzip"},
      {"%PDF-", "a PDF file; save the table as CSV"},
  }};
  for (const auto& [signature, what] : formats) {
    if (bytes.peek(signature.size()) == signature) throw InputError(fmt::format("{} is {}", bytes.name(), what));
  }
}

}  // namespace

void TextSource::Closer::operator()(void* converter) const { iconv_close(converter); }

TextSource::TextSource(ByteSource bytes, std::string encoding, std::string remedy)
    : bytes_(std::move(bytes)), encoding_(std::move(encoding)), remedy_(std::move(remedy)) {
  refuse_other_formats(bytes_);
  // Python has names of its own for these two.
  const std::string known = encoding_ == "latin-1" ? "latin1" : (encoding_ == "utf-8-sig" ? "UTF-8" : encoding_);
  iconv_t opened = iconv_open("UTF-8", known.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw InputError(fmt::format("data.encoding: {} is unknown; `iconv --list` names the known", in_quotes(encoding_)));
  }
  converter_.reset(opened);
}

int TextSource::call_converter(char** input, std::size_t* left, std::string& text) {
  const std::size_t start = text.size();
  std::size_t room = *left + 16;  // enough for one character of any encoding
  text.resize(start + room);
  char* output = text.data() + start;
  const int reason = iconv(converter_.get(), input, left, &output, &room) == static_cast<std::size_t>(-1) ? errno : 0;
  text.resize(text.size() - room);
  return reason;
}

bool TextSource::convert(bool is_last, std::string& text) {
  // Converting what needs none would add a sixth to the time that most tables take to read.
  if (encoding_ == "UTF-8" && is_ascii(pending_)) {
    text += pending_;
    pending_.clear();
    return true;
  }
  const std::size_t start = text.size();
  char* input = pending_.data();
  std::size_t left = pending_.size();
  int reason = E2BIG;
  while (left > 0 && reason == E2BIG) reason = call_converter(&input, &left, text);
  pending_.erase(0, pending_.size() - left);
  // Some converters hold back a letter, in case an accent follows.
  if (is_last) call_converter(nullptr, &left, text);
  // glibc lets code points beyond Unicode pass.
  const std::size_t end = start + utf8_length(std::string_view(text).substr(start));
  const bool fits = end == text.size() && reason != EILSEQ && (!is_last || pending_.empty());
  text.resize(end);
  return fits;
}

bool TextSource::read(std::size_t count, std::size_t first_line, std::string& text) {
  constexpr std::size_t step = std::size_t{1} << 16U;  // which stays in the cache as it is copied and checked
  const std::size_t start = text.size();
  bool more = true;
  for (std::size_t taken = 0; more && taken < count; taken += step) {
    more = bytes_.read(std::min(step, count - taken), pending_);
    if (convert(!more, text)) continue;
    throw InputError(fmt::format("{}:{}: this line is not text in {}; {}", bytes_.name(),
                                 first_line + kernels::count_line_ends(text), printable(encoding_), remedy_));
  }
  while (!started_ && std::string_view(text).substr(start).starts_with(byte_order_mark)) {
    text.erase(start, byte_order_mark.size());
  }
  started_ = true;
  return more;
}

}  // namespace adanet
