#pragma once

#include "adanet/data/cells/text_map.h"
#include "adanet/data/table/table.h"

namespace adanet {

/// How a column's cells are kept.
enum class Reading : std::uint8_t {
  skip,
  text,
  /// Text is an error.
  numbers,
  /// As text, unless they are all numbers on one scale, none is a code, and they are too many to be classes.
  either,
};

/// Collects one column's cells. The sentinels must outlive it.
class ColumnCollector {
 public:
  /// `empty` has the column's name and what is known of how it is written.
  ColumnCollector(Column empty, Reading reading, const Sentinels& sentinels);

  /// False if it is keeping numbers and this cannot be kept as one.
  bool add(std::string_view cell);
  void add(double number);

  /// Whether every cell so far was tried as a number, and was one.
  bool has_numbers() const { return as_numbers_ || may_be_numbers_; }
  const NumberReader& number_reader() const { return reader_; }
  Column release();

 private:
  bool loses_nothing_as_number(std::string_view cell) const;
  void add_text(std::string_view cell);
  void switch_to_numbers();

  Column column_;
  bool as_numbers_;
  bool may_be_numbers_;
  NumberReader reader_;
  const Sentinels& sentinels_;
  TextMap<std::uint32_t> codes_;
};

}  // namespace adanet
