#pragma once

#include <deque>
#include <functional>
#include <memory>

#include "adanet/data/csv/decimal_evidence.h"
#include "adanet/data/csv/dialect.h"
#include "adanet/data/csv/oddities.h"
#include "adanet/data/csv/row_pattern.h"
#include "adanet/data/csv/skipped_lines.h"
#include "adanet/data/files/text_source.h"
#include "adanet/data/line_sample.h"

namespace adanet {

/// Which lines of a file are its rows, as `ReadingPlan` says it.
struct RowChoice {
  bool keeps_empty_rows = false;
  std::optional<std::set<std::size_t>> skipped_lines;
  LineSample sample;
};

/// Reads a delimited text file's rows, a block at a time. It infers the dialect and finds the header from the first
/// block. Unless it is told which lines to skip, it passes over a preamble, a second header, comments and footnotes.
///
/// Blank rows are skipped, except that in a table of one column a blank line before the last row is a row with a
/// missing value. With `keeps_empty_rows`, so is a row of bare separators in a wide table.
class RecordReader {
 public:
  RecordReader(ByteSource bytes, const FileFormat& format, const ExpectedNames& expected, const RowChoice& choice = {});

  const std::string& file() const { return file_; }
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
  /// A row's cells by column. A word such as Total among numbers or dates is given as missing.
  struct Cells {
    std::span<const std::string_view> written;
    std::size_t hidden = SIZE_MAX;

    std::string_view operator[](std::size_t column) const {
      return column < written.size() && column != hidden ? written[column] : "";
    }
  };
  /// Valid until the next call of `next`.
  Cells cells() const { return {cells_, hidden_column_.value_or(SIZE_MAX)}; }
  /// The line on which the row starts, counted from 1.
  std::size_t line() const { return line_; }

  /// Takes all the rows of one piece of the file, of which there are at most `most_rows`.
  using PieceVisitor = std::function<void(std::size_t piece, RecordReader& rows, std::size_t most_rows)>;
  /// Gives up to `most_pieces` stretches of the next rows each to a reader of its own, on all idle threads, and returns
  /// how many of the first ones stand. It has then moved past those, as `next` would have. What comes after them, such
  /// as a fault or the end of the file, may be for `next` alone.
  std::size_t read_pieces(std::size_t most_pieces, std::size_t most_rows, const PieceVisitor& visit);
  /// What is loaded and still to be read, which for a piece is all the rest.
  std::string_view unread() const { return loaded_.substr(position_); }
  /// About how much text a piece has.
  std::size_t piece_bytes() const;
  /// The text that `next` has moved past.
  std::size_t bytes_passed() const { return earlier_bytes_ + position_; }
  /// Of the file, or 0 if its size is not known.
  double share_read() const { return text_->bytes().share_read(); }

  const SkippedLines& skipped() const { return skipped_; }
  /// Of the rows so far. They have no labels of totals if it was told which lines to skip, or keeps empty rows.
  const Oddities& oddities() const { return oddities_; }

  /// What was assumed so far, and what was skipped besides `skipped`.
  Notices notices() const;
  /// Throws an InputError about this row.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  /// Whole lines of a file.
  struct Piece {
    std::string_view text;
    std::size_t first_line = 0;
    std::size_t lines = 0;
  };
  static constexpr std::size_t most_footnote_bytes = std::size_t{1} << 16U;

  RecordReader(const RecordReader& whole, const Piece& piece);
  std::vector<Piece> cut_pieces(std::size_t most_pieces, std::size_t most_rows) const;

  void load(std::size_t bytes, std::size_t first_line, std::string& text);
  void refill(std::size_t bytes = 0);
  bool is_sampled(std::size_t line);
  void pass_unsampled_lines();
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
  void take_row();
  bool find_row();

  std::string file_;
  /// Null for a piece.
  std::unique_ptr<TextSource> text_;
  std::string buffer_;
  /// Filled while pieces of the buffer are read.
  std::string next_buffer_;
  /// The buffer, or a piece of another reader's.
  std::string_view loaded_;
  std::size_t position_ = 0;
  std::size_t earlier_bytes_ = 0;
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
  bool are_quotes_given_;
  Oddities oddities_;
  LineSample sample_;
  /// A position among its listed lines.
  std::size_t next_sampled_ = 0;

  SkippedLines skipped_;
  /// Whether it decides for itself which lines are no rows.
  bool finds_non_rows_;
  std::shared_ptr<const RowPattern> pattern_ = std::make_shared<RowPattern>();
  std::size_t first_row_line_ = 0;
  bool has_seen_end_ = false;
  /// Each record of the second header, which comes again wherever the header does.
  std::vector<std::vector<std::string>> second_headers_;
  std::optional<std::size_t> hidden_column_;
};

}  // namespace adanet
