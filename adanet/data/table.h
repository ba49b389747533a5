#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace adanet {

/// One column's cells, either as numbers or as text.
struct Column {
  std::string name;
  /// NaN for a gap. Empty if the cells are kept as text.
  std::vector<double> numbers;
  /// The distinct cells in order of appearance, and each row's position among them.
  std::vector<std::string> spellings;
  std::vector<std::uint32_t> codes;

  bool is_spelt() const { return numbers.empty(); }
  const std::string& text(std::size_t row) const { return spellings[codes[row]]; }
  /// How many rows have each spelling.
  std::vector<std::size_t> counts() const;
};

/// Rows of a file, with the columns that were asked for.
struct Table {
  std::string file;
  std::vector<Column> columns;
  /// The line on which each row starts.
  std::vector<std::size_t> lines;

  std::size_t rows() const { return lines.size(); }
  /// Throws an InputError that names the nearest column if there is none of this name.
  const Column& column(std::string_view name) const;
  /// A column's cells as numbers, with NaN for gaps. Text is an error that gives its line, and then `remedy`.
  std::vector<double> numbers(const Column& source, std::string_view remedy) const;

  void keep_rows(const std::vector<bool>& kept);
};

/// A cell of a numeric column: its number, NaN for an empty cell, a word such as NA or an infinity, and nothing for
/// any other text.
std::optional<double> parse_cell(std::string_view cell);

}  // namespace adanet
