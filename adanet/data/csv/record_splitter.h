#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "adanet/data/csv/plain_line.h"

namespace adanet {

struct Dialect {
  /// Stands for any run of spaces and tabs.
  static constexpr char blanks = ' ';
  /// For a table of one column.
  static constexpr char none = '\n';

  char separator = ',';
  /// Whether quotes protect a cell, as in RFC 4180.
  bool quotes = true;
};

/// Splits the first record of a text into trimmed cells. Any line ends are accepted.
class RecordSplitter {
 public:
  enum class Outcome : std::uint8_t { record, needs_more_text, open_quote, text_after_quote, too_many_cells };

  explicit RecordSplitter(Dialect dialect = {}) : dialect_(dialect) {}

  /// `is_all` says that no text follows.
  Outcome split(std::string_view text, bool is_all);

  const Dialect& dialect() const { return dialect_; }
  /// Valid while the text is, and until the next split. After a fault, the last is the faulty one.
  std::span<const std::string_view> cells() const { return cells_; }
  /// How much of the text the record took.
  std::size_t bytes() const { return bytes_; }
  std::size_t lines() const { return lines_; }
  /// A line with nothing on it, not even a separator or quotes.
  bool is_blank_line() const { return cells_.size() == 1 && cells_.front().empty() && !quoted_; }

 private:
  const char* skip_padding(const char* at, const char* end) const;
  const char* read_plain(const char* at, const char* end);
  void read_plain_line(std::string_view text);
  const char* read_quoted(const char* opening, const char* end);
  Outcome end_record(std::string_view text, std::size_t length, bool is_all);

  Dialect dialect_;
  PlainLine plain_;
  std::vector<std::string_view> cells_;
  /// Cells that had doubled quotes.
  std::deque<std::string> rewritten_;
  std::size_t bytes_ = 0;
  std::size_t lines_ = 0;
  bool quoted_ = false;
};

}  // namespace adanet
