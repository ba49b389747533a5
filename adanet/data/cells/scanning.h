#pragma once

// Taking parts off the front of a cell.

#include <algorithm>
#include <initializer_list>
#include <string_view>

#include "adanet/text/unicode.h"

namespace adanet::scanning {

inline constexpr std::string_view digits = "0123456789";

constexpr bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

/// Whether the cell is the lower-case word, in any case.
inline bool spells(std::string_view cell, std::string_view lower) {
  return std::ranges::equal(cell, lower, {}, ascii_lower);
}

/// Takes the first of the choices that the text starts with, and returns it. None may be empty.
template <class Choices = std::initializer_list<std::string_view>>
std::string_view take(std::string_view& text, const Choices& choices) {
  for (const std::string_view choice : choices) {
    // The first byte nearly always settles it, and saves a call.
    if (text.empty() || text.front() != choice.front() || !text.starts_with(choice)) continue;
    text.remove_prefix(choice.size());
    return choice;
  }
  return {};
}

inline std::string_view take_digits(std::string_view& text) {
  const std::string_view run(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(run.size());
  return run;
}

inline void skip_spaces(std::string_view& text) {
  while (!take(text, {" ", "\u00A0", "\u202F"}).empty()) {
  }
}

}  // namespace adanet::scanning
