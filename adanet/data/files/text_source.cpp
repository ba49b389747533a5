#include "adanet/data/files/text_source.h"

#include <fmt/format.h>
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>

#include "adanet/base/error.h"
#include "adanet/text/text.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

using namespace std::string_view_literals;

std::optional<std::string> wide_encoding(std::string_view start) {
  if (start.starts_with("\xFF\xFE\0\0"sv) || start.starts_with("\0\0\xFE\xFF"sv)) return "UTF-32";
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return "UTF-16";
  if (start.size() < 4 || (start[0] == 0) == (start[1] == 0)) return std::nullopt;
  if (start[1] == 0 && start[3] == 0) return "UTF-16LE";
  if (start[0] == 0 && start[2] == 0) return "UTF-16BE";
  return std::nullopt;
}

void refuse_other_formats(ByteSource& bytes) {
  constexpr std::array<std::pair<std::string_view, const char*>, 7> formats{{
      {"PK\x03\x04", "a zip archive, such as an .xlsx or .npz file; save it as CSV or .npy, or unpack it"},
      {"\xD0\xCF\x11\xE0", "an Excel workbook; save it as CSV"},
      {"PAR1\x15", "a Parquet file; save it as CSV"},
      {"BZh91AY", "compressed with bzip2; unpack it, or use gzip"},
      {"\xFD\x37zXZ", "compressed with xz; unpack it, or use gzip"},
      {"\x28\xB5\x2F\xFD", "compressed with zstd; unpack it, or use gzip"},
      {"%PDF-", "a PDF file; save the table as CSV"},
  }};
  for (const auto& [signature, what] : formats) {
    if (bytes.peek(signature.size()) == signature) throw InputError(fmt::format("{} is {}", bytes.name(), what));
  }
}

bool is_high(char byte) { return static_cast<unsigned char>(byte) >= 0x80; }

constexpr const char* assumed_encoding = "CP1252";

/// Returns how many bytes it used, or nothing if they are not in the converter's encoding.
std::optional<std::size_t> append_converted(iconv_t converter, std::string_view bytes, std::string& text) {
  char* input = const_cast<char*>(bytes.data());  // iconv does not write to it
  std::size_t left = bytes.size();
  while (left > 0) {
    std::array<char, 4096> buffer;  // written before it is read
    char* output = buffer.data();
    std::size_t room = buffer.size();
    const bool stopped = iconv(converter, &input, &left, &output, &room) == static_cast<std::size_t>(-1);
    const int reason = stopped ? errno : 0;
    text.append(buffer.data(), output);
    if (reason == EINVAL) break;
    if (stopped && reason != E2BIG) return std::nullopt;
  }
  return bytes.size() - left;
}

// Each run of bytes above ASCII is validated alone, so it does not matter how far into the file the first one comes.
template <class Append>
void append_repaired(std::string_view bytes, std::string& text, const Append& append_other) {
  const char* const end = bytes.data() + bytes.size();
  for (const char* at = bytes.data(); at != end;) {
    const char* const first = is_ascii({at, end}) ? end : std::find_if(at, end, is_high);
    const std::string_view run(first, std::find_if_not(first, end, is_high));
    text.append(at, first);
    if (is_utf8(run)) {
      text += run;
    } else {
      append_other(run);
    }
    at = first + run.size();
  }
}

}  // namespace

void TextSource::Closer::operator()(void* converter) const { iconv_close(converter); }

TextSource::TextSource(ByteSource bytes, const std::optional<std::string>& encoding)
    : bytes_(std::move(bytes)), declared_(encoding ? encoding : wide_encoding(bytes_.peek(4))) {
  refuse_other_formats(bytes_);
  if (declared_) open_converter(*declared_);
}

void TextSource::open_converter(const std::string& encoding) {
  // Python has names of its own for these two.
  const char* const name = encoding == "latin-1" ? "latin1" : (encoding == "utf-8-sig" ? "UTF-8" : encoding.c_str());
  iconv_t opened = iconv_open("UTF-8", name);
  if (reinterpret_cast<std::intptr_t>(opened) == -1) {
    throw InputError(fmt::format("data.encoding: {} is unknown; `iconv --list` names the known", in_quotes(encoding)));
  }
  converter_.reset(opened);
}

void TextSource::refuse_encoding() const {
  throw InputError(fmt::format("{} is not text in {}; save it as UTF-8, or name a table's encoding in data.encoding",
                               name(), printable(declared_.value_or("UTF-8 or Windows-1252"))));
}

std::size_t TextSource::convert(std::string_view bytes, std::string& text) {
  const std::optional<std::size_t> used = append_converted(converter_.get(), bytes, text);
  if (!used) refuse_encoding();
  return *used;
}

std::size_t TextSource::repair(std::string_view bytes, bool more, std::string& text) {
  for (std::size_t back = 1; more && back <= std::min<std::size_t>(3, bytes.size()); ++back) {
    if (static_cast<unsigned char>(bytes[bytes.size() - back]) < 0xC0) continue;
    bytes.remove_suffix(back);  // a character that may go on in the next block
    break;
  }
  append_repaired(bytes, text, [&](std::string_view run) {
    if (!converter_) open_converter(assumed_encoding);
    convert(run, text);
  });
  return bytes.size();
}

bool TextSource::read(std::size_t count, std::string& text) {
  const bool more = bytes_.read(count, pending_);
  const std::size_t start = text.size();
  pending_.erase(0, declared_ ? convert(pending_, text) : repair(pending_, more, text));
  if (!more && !pending_.empty()) refuse_encoding();
  while (!started_ && std::string_view(text).substr(start).starts_with(byte_order_mark)) {
    text.erase(start, byte_order_mark.size());
  }
  started_ = true;
  return more;
}

std::string as_utf8(std::string_view cell) {
  const std::unique_ptr<void, decltype(&iconv_close)> converter(iconv_open("UTF-8", assumed_encoding), iconv_close);
  std::string text;
  append_repaired(cell, text, [&](std::string_view run) {
    if (!append_converted(converter.get(), run, text)) throw InputError("a cell is not text in UTF-8 or Windows-1252");
  });
  return text;
}

}  // namespace adanet
