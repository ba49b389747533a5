#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "adanet/data/numbers.h"

namespace adanet {

/// The only decimal mark with which a trained model may read a doubtful cell, so that the cell's value never depends
/// on the rows beside it. `infer` allows either.
struct Precedent {
  /// For cells like 1.234.
  Decimal points = Decimal::infer;
  /// For cells like 1,234.
  Decimal commas = Decimal::infer;

  bool forbids(std::string_view cell, Decimal decimal) const;
};

/// Reads the cells of one numeric column. If the decimal mark is not known, the first cell that has one settles it.
class NumberReader {
 public:
  NumberReader(Decimal decimal, const Sentinels& sentinels, Precedent precedent = {})
      : decimal_(decimal), precedent_(precedent), sentinels_(sentinels) {}

  /// NaN for a gap. Nothing for text, or for a number that the column's decimal mark does not settle.
  std::optional<double> read(std::string_view cell);
  /// Why `read` gave nothing, to follow the column's name. `remedy` is for text.
  std::string fault(std::string_view cell, std::string_view remedy) const;
  /// What to tell the user, after the column's name, if the cells so far may not mean what was read.
  std::optional<std::string> caution() const;
  Decimal decimal() const { return decimal_; }
  std::string_view unit() const { return unit_; }
  bool has_thousands_commas() const { return has_thousands_commas_; }

 private:
  std::optional<double> parse(std::string_view cell);
  void note_unit(std::string_view unit);

  Decimal decimal_;
  Precedent precedent_;
  const Sentinels& sentinels_;
  std::string_view unit_;
  std::string_view other_unit_;
  /// Such as 0.5, which beside 50% may mean the same.
  bool has_bare_fraction_ = false;
  bool has_thousands_commas_ = false;
  bool has_dash_ = false;
};

}  // namespace adanet
