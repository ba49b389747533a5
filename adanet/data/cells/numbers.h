#pragma once

// Numbers as people and spreadsheets write them.

#include <optional>
#include <string_view>

#include "adanet/data/cells/missing.h"
#include "adanet/data/file_format.h"

namespace adanet {

/// A cell that needs no convention: a plain number, 1 for true and 0 for false, and NaN for a word for a missing value
/// or an infinity. Nothing for any other text.
std::optional<double> parse_cell(std::string_view cell);

/// A number with this decimal separator. It may have thousands separators, a percent or currency sign, and brackets for
/// a minus, or a minus at its end. 8.9% is 8.9.
std::optional<double> parse_formatted(std::string_view cell, Decimal decimal);

/// With either decimal separator.
bool looks_like_number(std::string_view cell);

/// The currency or percent sign in a number, or nothing. It does not point into the cell.
std::string_view unit_of(std::string_view cell);

/// The cells that the user says are missing. A number among them matches however it is written.
class Sentinels {
 public:
  Sentinels() = default;
  explicit Sentinels(std::vector<std::string> cells);

  /// Numbers then also match what float32 makes of them.
  void add_float32_forms();

  bool empty() const { return cells_.empty(); }
  bool has_text(std::string_view cell) const;
  bool has_number(double number) const;
  /// Either of those.
  bool has(std::string_view cell) const;

 private:
  std::vector<std::string> cells_;
  std::vector<double> numbers_;
};

}  // namespace adanet
