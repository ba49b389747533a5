#pragma once

#include <map>
#include <set>

#include "adanet/data/read/text_rows.h"

namespace adanet {

class ArrayReader;
class ByteSource;

/// Reads delimited text, or an IDX or .npy array, whole or in parts. Rows of totals are among its rows, since it takes
/// the whole table to know them.
class TableReader {
 public:
  /// With `lacking`, planned columns that the file does not have go there instead of being an error.
  TableReader(ByteSource bytes, ReadingPlan plan, ReadingPlan* lacking);
  ~TableReader();
  TableReader(const TableReader&) = delete;
  TableReader& operator=(const TableReader&) = delete;

  /// The next rows. There are none at the end of the file.
  Table read(std::size_t most_rows);
  /// The same in two steps, of which the second uses idle threads. The reader must outlive them.
  Batches::Taken take(std::size_t most_rows);

  /// Columns read as `either` in which text came after the spellings of their numbers had been let go.
  const std::set<std::string>& columns_to_reread() const { return to_reread_; }
  /// What was skipped or assumed so far.
  Notices notices() const;
  /// Null for an array.
  const RecordReader* records() const { return records_.get(); }

 private:
  std::vector<std::string> open(ByteSource bytes);
  std::vector<std::string> open_array(ByteSource bytes);
  std::vector<std::string> names_by_position(std::size_t filled, std::size_t width);
  void choose_columns(std::vector<std::string> names, ReadingPlan* lacking);
  std::string advice_for_absent(const std::string& name, std::vector<std::string> names) const;
  std::size_t count_unnamed(const Table& table) const;
  Column finish(SourceColumn& source, ColumnCollector& collector);
  /// Adds rows to a table's lines, and to a collector for each source.
  using Filler = std::function<void(std::span<ColumnCollector>, Table&)>;
  Table make_table(const Filler& fill);
  void parse_array(const std::shared_ptr<const Array>& rows, std::span<ColumnCollector> collectors, Table& table) const;

  ReadingPlan plan_;
  /// All but the rows of each part.
  Table blank_;
  std::unique_ptr<RecordReader> records_;
  std::unique_ptr<ArrayReader> array_;
  std::vector<SourceColumn> sources_;
  std::set<std::string> to_reread_;
  /// By column.
  std::map<std::string, std::string> cautions_;
  Notices notices_;
};

}  // namespace adanet
