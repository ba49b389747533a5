#pragma once

#include "adanet/data/csv/dialect.h"

namespace adanet {

/// Where a table starts among a file's first records.
struct TableStart {
  /// Those before it are titles and notes.
  std::size_t record = 0;
  bool is_header = true;
};

/// The sample must have a record.
TableStart find_table_start(const Sample& sample, const FileFormat& format, const ExpectedNames& expected);

/// Whether the columns are asked for as `column_1` and so on.
bool is_by_position(const ExpectedNames& expected);

/// Whether some column has a word in the first row, and numbers or dates in nearly all the others.
bool has_word_over_values(std::span<const Sample::Record> rows);

/// Whether the first row has an expected name that is not there by chance, as one of its column's values.
bool names_a_column(std::span<const Sample::Record> rows, const ExpectedNames& expected, bool follows_full_row);

/// Whether it is 0, 1, 2 and so on, as above a data frame whose columns have no names.
bool has_default_names(const Sample::Record& row);

/// Whether the header starts with a `#` for which no row has a cell, as NumPy writes it.
bool starts_with_comment_mark(const Sample::Record& header, std::span<const Sample::Record> rows);

/// Whether each row starts with a name of its own for which the header has no cell, as R writes them.
bool has_row_names(std::span<const Sample::Record> rows, std::size_t header_cells, char separator,
                   bool is_header_quoted);

/// A name for each cell of a header. An empty one is positional, and a repeated one gets `_2`, `_3` and so on.
std::vector<std::string> column_names(std::span<const std::string> header, const std::string& file, Notices& notices);

}  // namespace adanet
