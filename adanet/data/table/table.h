#pragma once

#include <memory>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "adanet/data/table/array.h"
#include "adanet/data/table/column.h"

namespace adanet {

/// More than any file has.
inline constexpr std::size_t lines_in_a_file = 10'000'000'000;

/// Some rows of a `TableSource`, with the columns that were asked for.
struct Table {
  /// The source's name.
  std::string file;
  std::vector<Column> columns;
  /// The line on which each row starts. Where there are no lines, the row's position counted from 1.
  std::vector<std::size_t> lines;
  bool has_lines = true;
  /// The names of its files, if it has several. Each one's lines then count from its position times `lines_in_a_file`.
  std::vector<std::string> files;
  /// For each row, where the deferred columns have it. Empty while that is the row's own position.
  std::vector<Row> positions;
  /// The lines that were found to be no rows: a preamble, a second header, comments, notes and totals.
  std::set<std::size_t> skipped_lines;
  /// The rows that a random `LineSample` passed over.
  std::size_t unsampled_rows = 0;
  /// For a file of images, which are not split into columns.
  std::shared_ptr<const Array> images;
  /// How many columns the file has up to its last filled one, if it does not name them.
  std::size_t unnamed_columns = 0;
  /// Whether it has a header whose first cell is empty, as above a data frame's index.
  bool has_unnamed_index = false;
  Sentinels sentinels;
  DateOrder date_order = DateOrder::infer;

  std::size_t rows() const { return lines.size(); }
  /// About what its cells take, besides those of deferred columns.
  std::size_t held_bytes() const;
  std::size_t packed_bytes() const;
  /// Throws an InputError that names the nearest column if there is none of this name.
  const Column& column(std::string_view name) const;
  /// A column's cells as numbers in this notation, with NaN for missing values. Other text is an error that gives its
  /// line, and then `remedy`.
  std::vector<double> numbers(const Column& source, const Notation& notation, std::string_view remedy) const;
  /// Writes a deferred column's numbers, from the row `first` on.
  void fetch(const Column& source, std::size_t first, std::span<double> numbers) const;
  /// Lets go of the deferred columns' numbers before this row.
  void forget_before(std::size_t row);

  /// For a column of numbers or dates, where words such as NA are missing too.
  bool is_missing(std::string_view cell) const { return is_missing_word(cell) || sentinels.has(cell); }

  /// Such as "line 5", or "position 4" among rows that count from 0.
  std::string place_of(std::size_t row) const;
  /// Throws an InputError with the cell's source and place, the column's name, and then `fault`.
  [[noreturn]] void refuse(const Column& source, std::size_t row, std::string_view fault) const;

  /// The same for the first value of a column whose type is of no use. One that has none gives its missing values.
  std::vector<double> refuse_values(const Column& source, std::string_view fault) const;
  Table subset(std::span<const Row> listed) const;
  void keep_rows(const std::vector<bool>& kept);
};

/// The name of a column that has none: `column_1` for position 0.
std::string positional_name(std::size_t position);

}  // namespace adanet
