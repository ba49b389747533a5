#pragma once

#include <filesystem>
#include <limits>
#include <map>
#include <set>

#include "adanet/base/clock.h"
#include "adanet/data/read/column_collector.h"
#include "adanet/data/read/decimal_choice.h"

namespace adanet {

class ByteSource;
class RecordReader;

/// What to read from a file. Every column that it names must be there, though its case and spacing may differ.
struct ReadingPlan {
  std::map<std::string, Reading> columns;
  Reading others = Reading::skip;
  FileFormat format;
  /// For a trained model: how each of its numeric columns was written.
  std::map<std::string, Notation> notations;
  /// The column of row weights, if that is among `columns`.
  std::string weight_column;
  /// If there are any, a file that does not name its columns takes the one of these lists that has its width.
  std::vector<std::vector<std::string>> namings;
  /// An array is then read as images of this shape, and stands for the columns in `pixels`. An array of three or four
  /// dimensions is read as images anyway, unless other columns are skipped.
  std::optional<ImageShape> image;
  std::set<std::string> pixels;
  /// Whether a row of empty cells before the last row is a row of missing values, however wide the table is.
  bool keeps_empty_rows = false;
  /// An earlier read's `Table::skipped_lines`. Exactly these are then passed over, and no others are looked for.
  std::optional<std::set<std::size_t>> skipped_lines;
  /// Reading throws once it has passed.
  Deadline deadline;
};

/// Reads delimited text, or an IDX or .npy array, whole or in parts. Rows of totals are among its rows, since it takes
/// the whole table to know them.
class TableReader {
 public:
  TableReader(const std::filesystem::path& path, const ReadingPlan& plan);
  /// With `lacking`, planned columns that the file does not have go there instead of being an error.
  TableReader(ByteSource bytes, ReadingPlan plan, ReadingPlan* lacking);
  ~TableReader();
  TableReader(const TableReader&) = delete;
  TableReader& operator=(const TableReader&) = delete;

  /// The next rows. There are none at the end of the file.
  Table read(std::size_t most_rows = std::numeric_limits<std::size_t>::max());

  /// Columns read as `either` in which text came after the spellings of their numbers had been let go.
  const std::set<std::string>& columns_to_reread() const { return to_reread_; }
  /// What was skipped or assumed so far.
  Notices notices() const;
  /// Null for an array.
  const RecordReader* records() const { return records_.get(); }

 private:
  /// A column that is read.
  struct Source {
    std::string name;
    std::size_t position = 0;
    Reading reading = Reading::skip;
    DecimalChoice decimal;
    std::optional<Notation> notation;
  };

  std::vector<std::string> open(ByteSource bytes);
  std::vector<std::string> names_by_position(std::size_t filled, std::size_t width);
  void choose_columns(std::vector<std::string> names, ReadingPlan* lacking);
  std::string advice_for_absent(const std::string& name, std::vector<std::string> names) const;
  std::size_t count_unnamed(const Table& table) const;
  Column finish(Source& source, ColumnCollector& collector);
  void read_text(std::size_t most_rows, std::span<ColumnCollector> collectors, Table& table);
  void read_array_rows(std::size_t most_rows, std::span<ColumnCollector> collectors, Table& table);

  ReadingPlan plan_;
  /// All but the rows of each part.
  Table blank_;
  std::unique_ptr<RecordReader> records_;
  std::shared_ptr<const Array> array_;
  std::size_t rows_read_ = 0;
  std::vector<Source> sources_;
  std::set<std::string> to_reread_;
  /// By column.
  std::map<std::string, std::string> cautions_;
  Notices notices_;
};

/// A table's file, and the file of its labels if they have their own.
struct TableFiles {
  std::filesystem::path table;
  std::optional<std::filesystem::path> labels;
};

/// The whole file, without its rows of totals. One with no rows is an error.
Table read_table(const std::filesystem::path& path, const ReadingPlan& plan);

/// The same, with the `targets`, and any other planned columns that the table lacks, from the file of labels if there
/// is one. Its rows match the table's in order.
Table read_table(const TableFiles& files, ReadingPlan plan, std::span<const std::string> targets, Notices& notices);

}  // namespace adanet
