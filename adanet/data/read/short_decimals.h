#pragma once

#include <cstring>
#include <string_view>
#include <tuple>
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

  /// Writes the codes of `cell(0)`, `cell(1)` and so on. Returns whether any is `none`.
  template <class Cell>
  bool parse(const Cell cell, NumberBlock::Code* codes) {
    // Copies, since the compiler could not know that the stores leave the members alone.
    const auto [start, safe_length, count] = std::tuple(start_, safe_length_, count_);
    std::uint64_t* const bytes = bytes_.data();
    std::uint64_t* const forms = forms_.data();
    for (std::size_t i = 0; i < count; ++i) {
      const std::string_view text = cell(i);
      const bool is_safe = reinterpret_cast<std::uintptr_t>(text.data()) - start < safe_length;
      const char* const first = is_safe ? text.data() : "no number";
      const auto sign = static_cast<std::uint64_t>(*first == '-');
      std::memcpy(&bytes[i], first + sign, sizeof(std::uint64_t));
      forms[i] = (text.size() - sign) << 1U | sign;
    }
    return parse_gathered(codes);
  }

  /// How many codes `parse` writes: the cells', and zeros up to whole vectors.
  std::size_t width() const { return bytes_.size(); }

 private:
  bool parse_gathered(NumberBlock::Code* codes) const;

  std::size_t count_;
  std::uintptr_t start_;
  /// Of the part of the text in which a sign and eight bytes can be read from anywhere.
  std::size_t safe_length_;
  /// For each cell: its separator in every byte, its first bytes after any sign, and twice their count plus the sign.
  std::vector<std::uint64_t> separators_;
  std::vector<std::uint64_t> bytes_;
  std::vector<std::uint64_t> forms_;
};

}  // namespace adanet
