#include "adanet/data/record_reader.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "adanet/base/error.h"
#include "adanet/base/files.h"
#include "adanet/base/text.h"

namespace adanet {
namespace {

constexpr std::size_t block_bytes = std::size_t{1} << 20U;
constexpr std::size_t longest_record = std::size_t{64} << 20U;

bool ends_line(char letter) { return letter == '\n' || letter == '\r'; }

bool ends_cell(char letter, char separator) { return letter == separator || ends_line(letter); }

const char* skip_spaces(const char* at, const char* end) {
  while (at != end && *at == ' ') ++at;
  return at;
}

std::size_t count_line_ends(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (ends_line(text[i]) && !text.substr(i).starts_with("\r\n")) ++count;
  }
  return count;
}

}  // namespace

RecordReader::RecordReader(const std::filesystem::path& path) : file_(path.string()), stream_(open_input(path)) {
  refill();
  check_encoding();
  choose_separator();
}

void RecordReader::fail(std::string_view message) const {
  throw InputError(fmt::format("{}:{}: {}", file_, line_, message));
}

void RecordReader::refill() {
  buffer_.erase(0, position_);
  position_ = 0;
  const std::size_t kept = buffer_.size();
  if (kept >= longest_record) fail("this record is over 64 MB long; check it for a quote that is never closed");
  buffer_.resize(kept + std::max(block_bytes, kept));
  stream_.read(buffer_.data() + kept, static_cast<std::streamsize>(buffer_.size() - kept));
  if (stream_.bad()) fail("the file could not be read from here on");
  buffer_.resize(kept + static_cast<std::size_t>(stream_.gcount()));
  at_end_ = stream_.eof();
}

void RecordReader::check_encoding() {
  if (buffer_.starts_with("\xEF\xBB\xBF")) position_ = 3;
  if (buffer_.starts_with("\x1F\x8B")) fail("the file is compressed; unpack it first");
  if (buffer_.starts_with("\xFF\xFE") || buffer_.starts_with("\xFE\xFF")) fail("the file is UTF-16; save it as UTF-8");
  if (buffer_.find('\0') != std::string::npos) fail("the file is not text; save the table as CSV in UTF-8");
}

void RecordReader::choose_separator() {
  constexpr std::string_view separators = ",;\t|";
  std::array<std::size_t, separators.size()> counts{};
  bool quoted = false;
  for (std::size_t i = buffer_.find_first_not_of(" \r\n", position_); i < buffer_.size(); ++i) {
    if (buffer_[i] == '"') quoted = !quoted;
    if (quoted) continue;
    if (ends_line(buffer_[i])) break;
    if (const std::size_t which = separators.find(buffer_[i]); which < counts.size()) ++counts[which];
  }
  separator_ = separators[static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin())];
}

bool RecordReader::next() {
  while (position_ < buffer_.size() || !at_end_) {
    line_ = next_line_;
    if (!split_record()) {
      next_line_ = line_;
      refill();
    } else if (cells_.size() > 1 || !cells_.front().empty() || !quoted_cells_.empty()) {
      unescape_quotes();
      return true;
    }
  }
  return false;
}

// False if the buffer may end before the record does.
bool RecordReader::split_record() {
  cells_.clear();
  quoted_cells_.clear();
  const char separator = separator_;
  const char* const end = buffer_.data() + buffer_.size();
  const char* at = buffer_.data() + position_;
  for (;; ++at) {
    at = skip_spaces(at, end);
    if (at != end && *at == '"') {
      at = read_quoted(at, end);
      if (at == nullptr) return false;
      at = skip_spaces(at, end);
      if (at != end && !ends_cell(*at, separator)) {
        fail(fmt::format("text follows the closing quote of cell {}; inside quotes, write a quote twice",
                         cells_.size()));
      }
    } else {
      const char* const start = at;
      while (at != end && !ends_cell(*at, separator)) ++at;
      cells_.push_back(trim({start, at}));
    }
    if (at == end || *at != separator) break;
  }
  if (end - at < 2 && !at_end_) return false;
  if (at != end) at += std::string_view(at, end).starts_with("\r\n") ? 2 : 1;
  position_ = static_cast<std::size_t>(at - buffer_.data());
  ++next_line_;
  return true;
}

// Returns what follows the closing quote, or null if the buffer ends first.
const char* RecordReader::read_quoted(const char* opening, const char* end) {
  const char* closing = std::find(opening + 1, end, '"');
  while (end - closing >= 2 && closing[1] == '"') closing = std::find(closing + 2, end, '"');
  if (closing == end) {
    if (at_end_) fail(fmt::format("the quote that opens cell {} is never closed", cells_.size() + 1));
    return nullptr;
  }
  const std::string_view cell(opening + 1, closing);
  next_line_ += count_line_ends(cell);
  quoted_cells_.push_back(cells_.size());
  cells_.push_back(trim(cell));
  return closing + 1;
}

void RecordReader::unescape_quotes() {
  for (const std::size_t index : quoted_cells_) {
    const std::string_view cell = cells_[index];
    char* const start = buffer_.data() + (cell.data() - buffer_.data());
    std::size_t length = 0;
    for (std::size_t i = 0; i < cell.size(); ++i) {
      start[length++] = cell[i];
      if (cell[i] == '"') ++i;
    }
    cells_[index] = {start, length};
  }
}

}  // namespace adanet
