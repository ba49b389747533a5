#pragma once

#include "adanet/data/read/column_collector.h"
#include "adanet/data/read/decimal_choice.h"
#include "adanet/data/read/raw_rows.h"

namespace adanet {

class RecordReader;

/// A file's column that is read.
struct SourceColumn {
  std::string name;
  std::size_t position = 0;
  Reading reading = Reading::skip;
  DecimalChoice decimal;
  std::optional<Notation> notation;
  bool must_be_reread = false;
};

/// Splits the next rows into the cells of these columns, and does no more.
RawRows split_rows(RecordReader& records, std::span<const SourceColumn> sources, std::size_t most_rows);

/// Adds a text file's rows to a table's lines, and their cells to a collector for each source column.
class TextRows {
 public:
  TextRows(std::span<SourceColumn> sources, std::span<ColumnCollector> collectors, Table& table)
      : sources_(sources), collectors_(collectors), table_(table) {}

  /// Reads on until the table has `most_rows`, on all idle threads if there are many.
  void read(RecordReader& records, std::size_t most_rows, const ReadingPlan& plan);
  void parse(const RawRows& rows);

 private:
  struct Piece {
    std::vector<PieceCells> columns;
    std::vector<std::size_t> lines;
  };
  /// A cell that its column cannot take.
  struct Fault {
    std::size_t line = 0;
    std::string_view cell;
  };

  bool add(std::size_t column, std::string_view cell);
  bool may_reread(std::size_t column);
  void refuse_first(std::span<const std::optional<Fault>> by_column) const;
  [[noreturn]] void refuse(std::size_t column, const Fault& fault) const;

  bool read_singly(RecordReader& records, std::size_t most_rows, std::size_t bytes);
  bool read_pieces(RecordReader& records, std::size_t most_rows);
  Piece read_piece(RecordReader& rows, std::size_t most_rows) const;
  std::optional<Fault> add(std::size_t column, Piece& piece);
  ReadingProgress progress(const RecordReader& records) const;

  std::span<SourceColumn> sources_;
  std::span<ColumnCollector> collectors_;
  Table& table_;
};

}  // namespace adanet
