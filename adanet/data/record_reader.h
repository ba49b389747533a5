#pragma once

#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace adanet {

/// Splits a delimited text file into records of cells, a block at a time.
///
/// The separator is whichever of comma, semicolon, tab and pipe the first record has most of. Quoting follows
/// RFC 4180. Any line ends and a UTF-8 byte-order mark are accepted, cells are trimmed, and blank lines are skipped.
class RecordReader {
 public:
  explicit RecordReader(const std::filesystem::path& path);

  /// Moves to the next record. False at the end of the file.
  bool next();
  /// Valid until the next call of `next`.
  std::span<const std::string_view> cells() const { return cells_; }
  /// The line on which the record starts, counted from 1.
  std::size_t line() const { return line_; }
  const std::string& file() const { return file_; }

  /// Throws an InputError about this record.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  void refill();
  void check_encoding();
  void choose_separator();
  bool split_record();
  const char* read_quoted(const char* opening, const char* end);
  void unescape_quotes();

  std::string file_;
  std::ifstream stream_;
  std::string buffer_;
  std::size_t position_ = 0;
  bool at_end_ = false;
  char separator_ = ',';
  std::vector<std::string_view> cells_;
  std::vector<std::size_t> quoted_cells_;
  std::size_t line_ = 1;
  std::size_t next_line_ = 1;
};

}  // namespace adanet
