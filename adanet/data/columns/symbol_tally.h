#pragma once

#include <map>

#include "adanet/data/table/table.h"

namespace adanet {

/// The amounts in a column that was read as text, by the symbol that each is written with.
class SymbolTally {
 public:
  struct Cells {
    std::size_t rows = 0;
    /// One for each spelling.
    std::vector<double> numbers;
    /// Whether a slip or a code could look like each of them, as 1O and 12B do.
    bool are_unsure = true;
  };

  SymbolTally(const Table& table, const Column& column);

  std::size_t rows() const { return rows_; }
  std::size_t distinct() const { return distinct_; }
  const Cells& bare() const { return bare_; }
  /// The durations like 1:30, which are kept apart since they may start with hours or minutes.
  const Cells& one_colon() const { return one_colon_; }
  bool has_durations() const { return has_durations_; }

  /// The name of the unit in which most rows can be read. Empty for plain numbers.
  std::string leading_unit() const;
  /// The names of the column's units of this quantity.
  std::vector<std::string_view> units_of(std::string_view quantity) const;
  /// The amounts that have a symbol and can be converted.
  std::vector<double> values_in(const Notation& notation) const;
  /// Whether it has the likes of 12A beside 12B.
  bool has_lettered_codes() const;

 private:
  std::size_t rows_in(const std::string& unit) const;

  std::map<std::string, Cells> by_symbol_;
  Cells bare_;
  Cells one_colon_;
  std::size_t rows_ = 0;
  std::size_t distinct_ = 0;
  bool has_durations_ = false;
};

}  // namespace adanet
