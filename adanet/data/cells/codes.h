#pragma once

// Digits that name something, as opposed to measuring it.

#include <string_view>

namespace adanet {

/// Whether the cell is digits alone that a number would not keep: it has a leading zero, or more than the 15
/// significant digits that a double is sure to hold.
inline bool is_code(std::string_view cell) {
  constexpr std::size_t sure_digits = 15;
  if (cell.size() < 2 || (cell[0] != '0' && cell.size() <= sure_digits)) return false;
  for (const char letter : cell) {
    if (letter < '0' || letter > '9') return false;
  }
  return cell[0] == '0' || cell.find_last_not_of('0') >= sure_digits;
}

}  // namespace adanet
