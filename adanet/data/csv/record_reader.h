#pragma once

#include <deque>

#include "adanet/data/csv/decimal_evidence.h"
#include "adanet/data/csv/dialect.h"
#include "adanet/data/csv/odd_rows.h"
#include "adanet/data/csv/row_pattern.h"
#include "adanet/data/csv/skipped_lines.h"
#include "adanet/data/csv/total_label.h"
#include "adanet/data/files/text_source.h"

namespace adanet {

/// Which lines of a file are its rows, as `ReadingPlan` says it.
struct RowChoice {
  bool keeps_empty_rows = false;
  std::optional<std::set<std::size_t>> skipped_lines;
};

/// Reads a delimited text file's rows, a block at a time. It infers the dialect and finds the header from the first
/// block. Unless it is told which lines to skip, it passes over a preamble, a second header, comments and footnotes.
///
/// Blank rows are skipped, except that in a table of one column a blank line before the last row is a row with a
/// missing value. With `keeps_empty_rows`, so is a row of bare separators in a wide table.
class RecordReader {
 public:
  RecordReader(ByteSource bytes, const FileFormat& format, const ExpectedNames& expected, const RowChoice& choice = {});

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
  /// Valid until the next call of `next`. A word such as Total among numbers or dates is given as missing.
  std::string_view cell(std::size_t column) const {
    return column < cells_.size() && column != hidden_column_ ? cells_[column] : "";
  }
  /// The line on which the row starts, counted from 1.
  std::size_t line() const { return line_; }

  const SkippedLines& skipped() const { return skipped_; }
  /// Of the rows so far, unless it was told which lines to skip or keeps empty rows.
  const std::vector<TotalLabel>& total_labels() const { return total_labels_; }
  /// How many lines the row that starts on this one takes.
  std::size_t lines_of_row(std::size_t line) const;

  /// What was assumed so far, and what was skipped besides `skipped`.
  Notices notices() const;
  /// Throws an InputError about this row.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  std::string_view unread() const { return std::string_view(buffer_).substr(position_); }
  void refill();
  void fill_sample();
  void check_cell_sizes() const;
  bool split_next();
  void skip_lines(std::size_t count);
  void skip_preamble(const FileFormat& format, const ExpectedNames& expected);
  void find_header(const FileFormat& format, const ExpectedNames& expected);
  void complete_header(const Sample::Record& header, std::span<const Sample::Record> rows);
  void find_leading_non_rows(std::span<const Sample::Record> records, std::size_t first_line, std::size_t width);
  void sample_columns(std::span<const Sample::Record> rows, const FileFormat& format);
  void find_footnotes();
  void note_comment();
  bool split_unskipped();
  void check_row() const;
  void note_total_label();
  void note_tall_row();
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
  /// The lines of rows of missing values that are still to be given, and then that of the row which the splitter holds.
  std::deque<std::size_t> waiting_lines_;
  Notices notices_;
  std::size_t empty_rows_ = 0;
  std::size_t repeated_headers_ = 0;
  bool are_quotes_given_;
  LineCount swallowing_quotes_;

  SkippedLines skipped_;
  /// Whether it decides for itself which lines are no rows.
  bool finds_non_rows_;
  RowPattern pattern_;
  std::size_t first_row_line_ = 0;
  bool has_seen_end_ = false;
  /// Each record of the second header, which comes again wherever the header does.
  std::vector<std::vector<std::string>> second_headers_;
  std::vector<TotalLabel> total_labels_;
  /// The first line and the number of lines of each row that has several.
  std::vector<std::pair<std::size_t, std::size_t>> tall_rows_;
  LineCount hidden_labels_;
  std::optional<std::size_t> hidden_column_;
};

}  // namespace adanet
