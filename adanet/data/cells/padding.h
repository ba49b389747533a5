#pragma once

#include <string_view>

namespace adanet {

/// A cell without the blanks round it. Spreadsheets pad with no-break spaces too.
inline std::string_view unpadded(std::string_view cell) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  while (!cell.empty()) {
    if (cell.back() == ' ' || cell.back() == '\t') {
      cell.remove_suffix(1);
    } else if (cell.front() == ' ' || cell.front() == '\t') {
      cell.remove_prefix(1);
    } else if (cell.back() == no_break_space.back() && cell.ends_with(no_break_space)) {
      cell.remove_suffix(2);
    } else if (cell.front() == no_break_space.front() && cell.starts_with(no_break_space)) {
      cell.remove_prefix(2);
    } else {
      break;
    }
  }
  return cell;
}

}  // namespace adanet
