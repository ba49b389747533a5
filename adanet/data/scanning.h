#pragma once

// Taking parts off the front of a cell.

#include <initializer_list>
#include <string_view>

namespace adanet::scanning {

inline constexpr std::string_view digits = "0123456789";

/// Takes the first of the choices that the text starts with, and returns it.
template <class Choices = std::initializer_list<std::string_view>>
std::string_view take(std::string_view& text, const Choices& choices) {
  for (const std::string_view choice : choices) {
    if (!text.starts_with(choice)) continue;
    text.remove_prefix(choice.size());
    return choice;
  }
  return {};
}

inline std::string_view take_digits(std::string_view& text) {
  const std::string_view run = text.substr(0, text.find_first_not_of(digits));
  text.remove_prefix(run.size());
  return run;
}

inline void skip_spaces(std::string_view& text) {
  while (!take(text, {" ", "\u00A0", "\u202F"}).empty()) {
  }
}

}  // namespace adanet::scanning
