#pragma once

#include <unordered_map>

#include "adanet/data/table.h"

namespace adanet {

/// How a column's cells are kept.
enum class Reading : std::uint8_t {
  skip,
  text,
  /// Text is an error.
  numbers,
  /// As text, unless they are all numbers and too many to be classes.
  either,
};

/// Collects one column's cells. The sentinels must outlive it.
class ColumnCollector {
 public:
  ColumnCollector(std::string name, Reading reading, Decimal decimal, const Sentinels& sentinels);

  /// False if it is keeping numbers and this is none.
  bool add(std::string_view cell);
  void add(double number);

  const std::string& name() const { return column_.name; }
  const NumberReader& number_reader() const { return reader_; }
  Column release();

 private:
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  void add_text(std::string_view cell);
  void switch_to_numbers();

  Column column_;
  bool as_numbers_;
  bool may_be_numbers_;
  NumberReader reader_;
  const Sentinels& sentinels_;
  std::unordered_map<std::string, std::uint32_t, Hash, std::equal_to<>> codes_;
};

}  // namespace adanet
