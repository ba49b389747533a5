#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "adanet/data/cells/number_reader.h"
#include "adanet/data/table/array.h"

namespace adanet {

/// One column's cells, either as numbers or as text.
struct Column {
  std::string name;
  /// NaN for a missing value. Empty if the cells are kept as text.
  std::vector<double> numbers;
  /// The distinct cells in order of appearance, and each row's position among them.
  std::vector<std::string> spellings;
  std::vector<std::uint32_t> codes;
  Decimal decimal = Decimal::infer;
  Precedent precedent;
  /// The training file's, if the column was read for a trained model.
  std::optional<Notation> notation;
  /// Whether a cell that is kept as a number had any.
  bool has_thousands_commas = false;
  /// The first percent or currency sign in such a cell.
  std::string first_sign;
  /// Whether a row that was left out had text here that no other has. `predict` must still be able to read that row.
  bool has_lost_text = false;
  /// For a column that came from a file of labels: that file, and each row's line in it.
  std::string own_file;
  std::vector<std::size_t> own_lines;

  bool is_spelt() const { return numbers.empty(); }
  const std::string& text(std::size_t row) const { return spellings[codes[row]]; }
  /// How many rows have each spelling.
  std::vector<std::size_t> counts() const;
  /// For a column whose cells are numbers.
  NumberStyle style() const;
};

/// Rows of a file, with the columns that were asked for.
struct Table {
  std::string file;
  std::vector<Column> columns;
  /// The line on which each row starts. An array's rows count as lines.
  std::vector<std::size_t> lines;
  /// The lines that `read_table` found to be no rows: a preamble, a second header, comments, notes and totals.
  std::set<std::size_t> skipped_lines;
  /// For a file of images, which are not split into columns.
  std::shared_ptr<const Array> images;
  /// How many columns the file has up to its last filled one, if it does not name them.
  std::size_t unnamed_columns = 0;
  /// Whether it has a header whose first cell is empty, as above a data frame's index.
  bool has_unnamed_index = false;
  Sentinels sentinels;
  DateOrder date_order = DateOrder::infer;

  std::size_t rows() const { return lines.size(); }
  /// Throws an InputError that names the nearest column if there is none of this name.
  const Column& column(std::string_view name) const;
  /// A column's cells as numbers, with NaN for missing values. Text is an error that gives its line, and then `remedy`.
  std::vector<double> numbers(const Column& source, std::string_view remedy) const;
  /// The same in a given notation, as opposed to the column's own. That may make text a missing value.
  std::vector<double> numbers(const Column& source, const Notation& notation, std::string_view remedy) const;
  /// For a column of numbers or dates, where words such as NA are missing too.
  bool is_missing(std::string_view cell) const { return is_missing_word(cell) || sentinels.has(cell); }

  /// Throws an InputError with the cell's file and line, the column's name, and then `fault`.
  [[noreturn]] void refuse(const Column& source, std::size_t row, std::string_view fault) const;

  void keep_rows(const std::vector<bool>& kept);
};

}  // namespace adanet
