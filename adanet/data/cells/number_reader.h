#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "adanet/data/cells/amounts.h"

namespace adanet {

/// The only decimal separator with which a trained model may read a doubtful cell, so that the cell's value never
/// depends on the rows beside it. `infer` allows either.
struct Precedent {
  /// For cells like 1.234.
  Decimal points = Decimal::infer;
  /// For cells like 1,234.
  Decimal commas = Decimal::infer;

  bool forbids(std::string_view cell, Decimal decimal) const;
};

/// A finite number with this decimal separator and nothing else. With `infer`, one that has no separator.
std::optional<double> parse_plain(std::string_view cell, Decimal decimal);

/// Reads the cells of one numeric column. If the decimal separator is not known, the first cell that has one settles
/// it. Without a notation, it reads only what `parse_formatted` does, and converts nothing.
class NumberReader {
 public:
  NumberReader(Decimal decimal, const Sentinels& sentinels, Precedent precedent = {},
               std::optional<Notation> notation = {})
      : decimal_(decimal),
        precedent_(precedent),
        sentinels_(sentinels),
        is_trained_(notation.has_value()),
        notation_(std::move(notation).value_or(Notation())) {}

  /// NaN for a missing value. Nothing for text, for an amount in a foreign unit, or for a number that is left in doubt.
  std::optional<double> read(std::string_view cell);
  /// Whether a cell that `parse_plain` takes, and that is no sentinel, is read as just that number. The only trace that
  /// it then leaves is that of `note_bare_number`, if it is not zero.
  bool reads_plain_cells_plainly() const;
  void note_bare_number() { has_bare_number_ = true; }

  /// Why `read` gave nothing, to follow the column's name. `remedy` is for text.
  std::string fault(std::string_view cell, std::string_view remedy) const;
  /// What to tell the user, after the column's name, if the cells so far may not mean what was read.
  std::optional<std::string> caution() const;

  /// Whether the numbers so far are on different scales, as $5 and €5 are, or 5% and 0.05 may be.
  bool has_mixed_units() const { return !other_unit_.empty() || (has_percent_ && has_bare_number_); }
  Decimal decimal() const { return decimal_; }
  /// The first symbol in a cell.
  const std::string& unit() const { return unit_; }
  bool has_thousands_commas() const { return has_thousands_commas_; }

 private:
  std::optional<double> read_written(std::string_view cell);
  std::optional<double> read_bare(double number);
  std::optional<double> read_text(std::string_view cell);
  std::optional<Amount> parse(std::string_view cell, Decimal decimal) const;
  std::optional<Amount> parse_and_settle_decimal(std::string_view cell);
  void note_unit(const std::string& unit);
  std::optional<std::string> unit_caution() const;

  Decimal decimal_;
  Precedent precedent_;
  const Sentinels& sentinels_;
  bool is_trained_;
  Notation notation_;

  std::string unit_;
  std::string other_unit_;
  /// The first text that was read as missing.
  std::string word_;
  bool has_percent_ = false;
  /// Other than zero, and with no symbol.
  bool has_bare_number_ = false;
  /// Such a number that was read as a fraction among percentages.
  bool has_bare_fraction_ = false;
  bool has_thousands_commas_ = false;
  bool has_dash_ = false;
};

}  // namespace adanet
