#pragma once

// Numbers as people and spreadsheets write them.

#include <optional>
#include <span>
#include <string_view>

#include "adanet/data/file_format.h"

namespace adanet {

/// Empty, or a word such as NA, in any case.
bool is_gap_word(std::string_view cell);

/// A cell that needs no convention: a plain number, 1 for true and 0 for false, and NaN for a gap word or an
/// infinity. Nothing for any other text.
std::optional<double> parse_cell(std::string_view cell);

/// A number with this decimal mark. It may have thousands separators, a percent or currency sign, and brackets for
/// a minus. 8.9% is 8.9.
std::optional<double> parse_formatted(std::string_view cell, Decimal decimal);

/// With either decimal mark.
bool looks_like_number(std::string_view cell);

/// The cells that the user says are gaps. A number among them matches however it is written.
class Sentinels {
 public:
  Sentinels() = default;
  explicit Sentinels(std::vector<std::string> cells);

  bool empty() const { return cells_.empty(); }
  bool has_text(std::string_view cell) const;
  bool has_number(double number) const;
  /// Either of those.
  bool has(std::string_view cell) const;

 private:
  std::vector<std::string> cells_;
  std::vector<double> numbers_;
};

/// What a column's cells show about its decimal mark.
struct DecimalEvidence {
  /// Cells that can be read in only one way.
  std::size_t points = 0;
  std::size_t commas = 0;
  std::size_t words = 0;
  /// Cells like 1.234 and 1,234.
  bool doubtful_points = false;
  bool doubtful_commas = false;
  /// Whole numbers from 100 to 999, beside which those are likely thousands.
  bool hundreds = false;

  void observe(std::string_view cell);
  /// `infer` if they show nothing.
  Decimal verdict() const;
};

/// The mark that all of a file's numeric columns agree on, or `infer`.
Decimal common_decimal(std::span<const DecimalEvidence> columns);

/// Reads the cells of one numeric column. If the decimal mark is not known, the first cell that has one settles it.
class NumberReader {
 public:
  NumberReader(Decimal decimal, const Sentinels& sentinels) : decimal_(decimal), sentinels_(sentinels) {}

  /// NaN for a gap. Nothing for text, or for a number that the column's decimal mark does not settle.
  std::optional<double> read(std::string_view cell);
  /// Why `read` gave nothing, to follow the column's name. `remedy` is for text.
  std::string fault(std::string_view cell, std::string_view remedy) const;
  Decimal decimal() const { return decimal_; }

 private:
  std::optional<double> parse(std::string_view cell);

  Decimal decimal_;
  const Sentinels& sentinels_;
};

}  // namespace adanet
