#pragma once

#include "adanet/data/cells/number_reader.h"
#include "adanet/data/read/piece_cells.h"
#include "adanet/data/table/table_source.h"

namespace adanet {

/// Collects one column's cells. The sentinels must outlive it.
class ColumnCollector {
 public:
  /// `empty` has the column's name and what is known of how it is written.
  ColumnCollector(Column empty, Reading reading, const Sentinels& sentinels);

  void reserve(std::size_t rows) { column_.is_spelt() ? column_.codes.reserve(rows) : column_.numbers.reserve(rows); }
  /// False if it is keeping numbers and this cannot be kept as one.
  bool add(std::string_view cell);
  void add(double number);
  /// The same for a piece's cells. Returns the position of the first listed one that cannot be kept.
  std::optional<std::size_t> add(PieceCells& cells);

  /// The separator with which a piece may parse plain numbers itself, if it may.
  std::optional<Decimal> plain_decimal() const;
  /// Packs the numbers so far.
  void pack();
  std::size_t bytes() const;

  /// Whether every cell so far was tried as a number, and was one.
  bool has_numbers() const { return !column_.is_spelt() || may_be_numbers_; }
  /// Whether it keeps numbers on different scales, which only their text could tell apart.
  bool has_mixed_units() const { return !column_.is_spelt() && may_be_numbers_ && reader_.has_mixed_units(); }
  const NumberReader& number_reader() const { return reader_; }

  /// Numbers that were packed stay so if the column `may_defer`.
  Column release(bool may_defer);

 private:
  std::optional<double> keepable_number(std::string_view cell);
  std::uint32_t code_of(std::string_view cell);
  bool has_too_many_for_classes() const { return may_be_numbers_ && spellings_.size() > most_spelt_numbers; }
  void add_text(std::string_view cell);
  void switch_to_numbers();

  /// Its numbers follow those that are packed.
  Column column_;
  PackedNumbers packed_;
  Spellings spellings_;
  bool may_be_numbers_;
  NumberReader reader_;
  const Sentinels& sentinels_;
};

}  // namespace adanet
