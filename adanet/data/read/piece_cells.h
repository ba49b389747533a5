#pragma once

#include "adanet/data/cells/numbers.h"
#include "adanet/data/table/packed_numbers.h"
#include "adanet/data/table/spellings.h"

namespace adanet {

/// One column's cells in a piece of a file, taken as far as they can be without the pieces before it. Plain numbers are
/// parsed, and the other cells are listed once each, for the column's collector to read in order.
class PieceCells {
 public:
  /// With `plain`, cells that are plain numbers with that separator are taken for numbers. Otherwise all are listed.
  PieceCells(std::optional<Decimal> plain, const Sentinels& sentinels, std::size_t most_rows);

  /// The one with which its cells may be taken for `ShortDecimals`, if they may.
  std::optional<char> separator() const;
  /// For a cell that is no short decimal. The code is yet to be added.
  NumberBlock::Code code_of(std::string_view cell);
  void add(std::span<const NumberBlock::Code> codes) { block_.add(codes); }
  void add(std::string_view cell) { block_.add(code_of(cell)); }

  /// The cells that are still to be read.
  const Spellings& listed() const { return listed_; }
  /// Each row's position among those, if all are listed.
  std::vector<std::uint32_t> positions() const;
  std::size_t first_row_of(std::size_t position) const;

  void settle(std::size_t position, double number) { block_.settle(codes_[position], number); }
  bool has_nonzero_number() const { return has_long_number_ || block_.has_nonzero_decimal(); }
  /// Whole once every listed cell is settled.
  NumberBlock& block() { return block_; }

 private:
  NumberBlock block_;
  bool has_long_number_ = false;
  std::optional<Decimal> plain_;
  const Sentinels* sentinels_;
  Spellings listed_;
  /// Of the listed cells.
  std::vector<NumberBlock::Code> codes_;
};

}  // namespace adanet
