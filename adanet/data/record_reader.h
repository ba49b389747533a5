#pragma once

#include <deque>

#include "adanet/data/decimal_evidence.h"
#include "adanet/data/dialect.h"
#include "adanet/data/odd_rows.h"
#include "adanet/data/text_source.h"

namespace adanet {

/// Reads a delimited text file's rows, a block at a time. It infers the dialect and finds the header from the first
/// block.
///
/// Blank rows are skipped, except that in a table of one column a blank line before the last row is a row with a gap.
/// With `keeps_empty_rows`, so is a row of bare separators in a wide table.
class RecordReader {
 public:
  RecordReader(ByteSource bytes, const FileFormat& format, const ExpectedNames& expected,
               bool keeps_empty_rows = false);

  const std::string& file() const { return text_.name(); }
  const Dialect& dialect() const { return splitter_.dialect(); }
  bool has_header() const { return has_header_; }
  /// A cell for each column. All are empty if there is no header.
  const std::vector<std::string>& header() const { return header_; }
  /// How many columns there are up to the last one that the first rows fill.
  std::size_t filled_width() const { return filled_width_; }
  /// For each column, what its first cells show.
  const std::vector<DecimalEvidence>& decimals() const { return decimals_; }

  /// Moves to the next row. False at the end of the file.
  bool next();
  /// Valid until the next call of `next`.
  std::string_view cell(std::size_t column) const { return column < cells_.size() ? cells_[column] : ""; }
  /// The line on which the row starts, counted from 1.
  std::size_t line() const { return line_; }

  /// What was skipped or assumed so far.
  Notices notices() const;
  /// Throws an InputError about this row.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  std::string_view unread() const { return std::string_view(buffer_).substr(position_); }
  void refill();
  bool split_next();
  void skip_lines(std::size_t count);
  void find_header(const FileFormat& format, const ExpectedNames& expected);
  void sample_columns(std::span<const Sample::Record> rows, const FileFormat& format);
  void check_row() const;
  void note_oddities();
  bool find_row();

  TextSource text_;
  std::string buffer_;
  std::size_t position_ = 0;
  bool at_end_ = false;
  RecordSplitter splitter_;
  std::span<const std::string_view> cells_;
  std::size_t line_ = 1;
  std::size_t next_line_ = 1;

  bool has_header_ = true;
  std::vector<std::string> header_;
  std::vector<DecimalEvidence> decimals_;
  std::size_t filled_width_ = 0;
  bool keeps_empty_rows_;
  /// The lines of rows of gaps that are still to be given, and then that of the row which the splitter holds.
  std::deque<std::size_t> waiting_lines_;
  Notices notices_;
  std::size_t empty_rows_ = 0;
  std::size_t repeated_headers_ = 0;
  bool are_quotes_given_;
  RowTally totals_;
  RowTally swallowing_quotes_;
};

}  // namespace adanet
