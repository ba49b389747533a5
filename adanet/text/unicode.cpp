#include "adanet/text/unicode.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

namespace adanet {
namespace {

constexpr unsigned folding = UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_IGNORE;

const utf8proc_uint8_t* bytes_of(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// Takes a character off the front. Negative for a byte that starts none.
utf8proc_int32_t take_character(std::string_view& text) {
  utf8proc_int32_t character = -1;
  const utf8proc_ssize_t length = utf8proc_iterate(bytes_of(text), std::ssize(text), &character);
  text.remove_prefix(length > 0 ? static_cast<std::size_t>(length) : 1);
  return character;
}

std::string mapped(std::string_view text, unsigned options) {
  utf8proc_uint8_t* result = nullptr;
  const utf8proc_ssize_t length =
      utf8proc_map(bytes_of(text), std::ssize(text), &result, static_cast<utf8proc_option_t>(options));
  const std::unique_ptr<void, decltype(&std::free)> owner(result, std::free);
  return length < 0 ? std::string(text) : std::string(result, result + length);
}

std::string folded(std::string_view text) {
  if (!is_ascii(text)) return mapped(text, folding);
  std::string lower(text);
  for (char& letter : lower) letter = ascii_lower(letter);
  return lower;
}

}  // namespace

bool is_ascii(std::string_view text) {
  constexpr std::size_t stretch = 256;  // within which the loop has no exit, and so vectorises
  for (std::size_t first = 0; first < text.size(); first += stretch) {
    unsigned char bits = 0;
    for (const char byte : text.substr(first, stretch)) bits |= static_cast<unsigned char>(byte);
    if (bits >= 0x80) return false;
  }
  return true;
}

std::size_t utf8_length(std::string_view text) {
  if (is_ascii(text)) return text.size();
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t valid = text.size() - rest.size();
    if (take_character(rest) < 0) return valid;
  }
  return text.size();
}

std::string composed(std::string_view text) {
  return is_ascii(text) ? std::string(text) : mapped(text, UTF8PROC_COMPOSE);
}

std::string in_usual_forms(std::string_view text) { return mapped(text, UTF8PROC_COMPOSE | UTF8PROC_COMPAT); }

std::string loose_key(std::string_view text) {
  std::string key;
  for (const char letter : folded(text)) {
    const bool blank = letter == ' ' || letter == '_' || letter == '\t' || letter == '\n' || letter == '\r';
    if (!blank || (!key.empty() && key.back() != ' ')) key += blank ? ' ' : letter;
  }
  while (key.size() > 1 && (key.back() == ' ' || key.back() == '.')) key.pop_back();
  return key;
}

WordRole word_role(char32_t character) {
  const auto code = static_cast<utf8proc_int32_t>(character);
  const utf8proc_category_t category = utf8proc_category(code);
  if (category == UTF8PROC_CATEGORY_SC || category == UTF8PROC_CATEGORY_SO ||
      (category == UTF8PROC_CATEGORY_LO && utf8proc_charwidth(code) == 2)) {
    return WordRole::stands_alone;
  }
  return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO ? WordRole::joins : WordRole::separates;
}

std::u32string folded_parts(char32_t character) {
  constexpr std::size_t most_parts = 18;  // those of U+FDFA, which Unicode promises not to exceed
  std::array<utf8proc_int32_t, most_parts> parts{};
  const utf8proc_ssize_t count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(character), parts.data(),
                                                         most_parts, static_cast<utf8proc_option_t>(folding), nullptr);
  return {parts.begin(), parts.begin() + std::clamp<utf8proc_ssize_t>(count, 0, most_parts)};
}

std::vector<std::string> split_words(std::string_view text) {
  const std::string lower = folded(text);
  std::vector<std::string> words;
  bool in_word = false;
  for (std::string_view rest = lower; !rest.empty();) {
    const char* const start = rest.data();
    const WordRole role = word_role(static_cast<char32_t>(std::max(take_character(rest), 0)));
    if (role == WordRole::stands_alone || (role == WordRole::joins && !in_word)) words.emplace_back();
    if (role != WordRole::separates) words.back().append(start, rest.data());
    in_word = role == WordRole::joins;
  }
  for (std::string& word : words) {
    if (word.size() >= fewest_zeroed_digits && word.find_first_not_of("0123456789") == std::string::npos)
      std::ranges::fill(word, '0');
  }
  return words;
}

}  // namespace adanet
