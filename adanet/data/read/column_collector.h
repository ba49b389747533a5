#pragma once

#include "adanet/data/cells/text_map.h"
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

  /// Whether every cell so far was tried as a number, and was one.
  bool has_numbers() const { return !column_.is_spelt() || may_be_numbers_; }
  const NumberReader& number_reader() const { return reader_; }
  Column release();

 private:
  bool loses_nothing_as_number(std::string_view cell) const;
  void add_text(std::string_view cell);
  void switch_to_numbers();

  Column column_;
  bool may_be_numbers_;
  NumberReader reader_;
  const Sentinels& sentinels_;
  TextMap<std::uint32_t> codes_;
};

}  // namespace adanet
