#pragma once

#include <cstring>
#include <string_view>
#include <vector>

#include "adanet/data/table/packed_numbers.h"

namespace adanet {

/// Parses those of a row's cells that are like -12.375: up to eight bytes after any sign, and no code such as 007.
/// They are worked on together, a cell to a lane, since a loop over each one's bytes would mispredict most lengths.
class ShortDecimals {
 public:
  /// The code of any other cell.
  static constexpr NumberBlock::Code none = ~NumberBlock::Code{0};
  /// Stands for a separator where only whole numbers are wanted. It is no UTF-8, and so in no cell.
  static constexpr char no_separator = '\xFF';

  /// For cells that have a separator each. Those that are not in `text` are not parsed.
  ShortDecimals(std::string_view separators, std::string_view text);

  void set(std::size_t index, std::string_view cell) {
    const bool is_safe = reinterpret_cast<std::uintptr_t>(cell.data()) - start_ < safe_length_;
    const char* const first = is_safe ? cell.data() : "no number";
    const auto sign = static_cast<std::uint64_t>(*first == '-');
    std::memcpy(&bytes_[index], first + sign, sizeof(std::uint64_t));
    forms_[index] = (cell.size() - sign) << 1U | sign;
  }

  std::span<const NumberBlock::Code> parse();

 private:
  std::uintptr_t start_;
  /// Of the part of the text in which a sign and eight bytes can be read from anywhere.
  std::size_t safe_length_;
  /// For each cell: its separator in every byte, its first bytes after any sign, and twice their count plus the sign.
  std::vector<std::uint64_t> separators_;
  std::vector<std::uint64_t> bytes_;
  std::vector<std::uint64_t> forms_;
  std::vector<NumberBlock::Code> codes_;
};

}  // namespace adanet
