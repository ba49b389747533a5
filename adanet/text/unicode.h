#pragma once

// Text in UTF-8. Anything else passes through unchanged.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace adanet {

constexpr char ascii_lower(char letter) {
  return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool is_ascii(std::string_view text);
/// How much of its start is valid.
std::size_t utf8_length(std::string_view text);
inline bool is_utf8(std::string_view text) { return utf8_length(text) == text.size(); }

/// The same for texts that differ only in whether accents are characters of their own.
std::string composed(std::string_view text);

/// With full-width and other compatibility characters as the usual ones.
std::string in_usual_forms(std::string_view text);

/// The same for texts that differ only in case, character width, invisible characters, a final full stop, or which
/// of spaces and underscores parts their words.
std::string loose_key(std::string_view text);

/// Runs of letters and digits in lower case. Each ideograph, currency sign and emoji is a word of its own. Numbers
/// of three or more digits become as many zeros, since their length says more than their value.
std::vector<std::string> split_words(std::string_view text);

// The parts of `split_words`, for saying the same in ONNX.

enum class WordRole : std::uint8_t { separates, joins, stands_alone };
WordRole word_role(char32_t character);

/// What a character is folded to, before accents are put in order and composed. Nothing for an invisible one.
std::u32string folded_parts(char32_t character);

inline constexpr std::size_t fewest_zeroed_digits = 3;

}  // namespace adanet
