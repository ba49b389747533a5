#include "adanet/export/alphabet.h"

#include <utf8proc.h>

#include <array>
#include <optional>

namespace adanet {
namespace {

using Code = utf8proc_int32_t;

constexpr char32_t past_unicode = 0x110000;

bool is_character(char32_t code) { return utf8proc_codepoint_valid(static_cast<Code>(code)); }

std::string in_utf8(char32_t character) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(static_cast<Code>(character), bytes.data())};
}

std::u32string characters_of(std::string_view text) {
  std::vector<Code> codes(text.size());
  const utf8proc_ssize_t count = utf8proc_decompose(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                    std::ssize(text), codes.data(), std::ssize(codes), {});
  return {codes.begin(), codes.begin() + std::max<utf8proc_ssize_t>(count, 0)};
}

std::optional<char32_t> composed_into_one(std::span<Code> parts) {
  if (utf8proc_normalize_utf32(parts.data(), std::ssize(parts), UTF8PROC_COMPOSE) != 1) return std::nullopt;
  return static_cast<char32_t>(parts.front());
}

struct Composition {
  char32_t first;
  char32_t second;
  char32_t whole;
};

// utf8proc has no list of them, so it is asked about every pair of the halves that characters come apart into.
std::vector<Composition> all_compositions() {
  std::set<char32_t> firsts;
  std::set<char32_t> seconds{0x11A7};  // Some versions take it for a Korean syllable's empty ending.
  for (char32_t character = 0; character < past_unicode; ++character) {
    std::array<Code, 1 + Alphabet::Compositions::longest_chain> parts{};
    const utf8proc_ssize_t count = utf8proc_decompose_char(static_cast<Code>(character), parts.data(),
                                                           std::ssize(parts), UTF8PROC_DECOMPOSE, nullptr);
    if (count < 2) continue;
    seconds.insert(static_cast<char32_t>(parts.at(count - 1)));
    if (const auto first = composed_into_one(std::span(parts).first(count - 1))) firsts.insert(*first);
  }
  std::vector<Composition> compositions;
  for (const char32_t first : firsts) {
    for (const char32_t second : seconds) {
      std::array pair{static_cast<Code>(first), static_cast<Code>(second)};
      if (const auto whole = composed_into_one(pair)) compositions.push_back({first, second, *whole});
    }
  }
  return compositions;
}

}  // namespace

Alphabet::Alphabet(std::span<const std::string> words) {
  const std::vector<Composition> compositions = all_compositions();
  for (const auto& [first, second, whole] : compositions) distinguished_.insert({first, second});
  for (char32_t digit = '0'; digit <= '9'; ++digit) distinguished_.insert(digit);
  for (const std::string& word : words) {
    for (const char32_t character : characters_of(word)) distinguished_.insert(character);
  }

  add_symbol({WordRole::separates, 0, 0});
  add_symbol({WordRole::separates, 0, past_unicode});  // cell_start
  for (const char32_t character : distinguished_) add_symbol(identity_of(character));
  for (const Composition& each : compositions) compositions_.symbols.push_back(add_symbol(identity_of(each.whole)));
  list_foldings();

  // Only now is the size known.
  for (const auto& [first, second, whole] : compositions) {
    const std::int64_t follower = symbols_.at(identity_of(second));
    compositions_.pairs.push_back(symbols_.at(identity_of(first)) * size() + follower);
    properties_.may_compose[follower] = 1;
  }
}

Alphabet::Numbers Alphabet::spell(std::string_view word) const {
  Numbers symbols;
  for (const char32_t character : characters_of(word)) symbols.push_back(symbols_.at(identity_of(character)));
  return symbols;
}

Alphabet::Identity Alphabet::identity_of(char32_t character) const {
  return {word_role(character), utf8proc_get_property(static_cast<Code>(character))->combining_class,
          distinguished_.contains(character) ? character : 0};
}

std::int64_t Alphabet::add_symbol(const Identity& identity) {
  const auto [found, is_new] = symbols_.try_emplace(identity, size());
  if (is_new) {
    const auto& [role, combining_class, character] = identity;
    properties_.roles.push_back(static_cast<std::int64_t>(role));
    properties_.combining_classes.push_back(combining_class);
    properties_.is_digit.push_back(character >= '0' && character <= '9' ? 1 : 0);
    properties_.may_compose.push_back(0);
  }
  return found->second;
}

void Alphabet::list_foldings() {
  std::map<Numbers, std::int64_t> known;
  const auto add_folding = [&](const Numbers& symbols) {
    const auto [found, is_new] = known.try_emplace(symbols, std::ssize(known));
    if (is_new) {
      foldings_.symbols.insert(foldings_.symbols.end(), symbols.begin(), symbols.end());
      foldings_.bounds.push_back(std::ssize(foldings_.symbols));
    }
    return found->second;
  };
  for (const Numbers& fixed : {Numbers{0}, Numbers{cell_start}, Numbers()}) add_folding(fixed);

  for (char32_t character = 0; character < past_unicode; ++character) {
    if (!is_character(character)) continue;
    Numbers symbols;
    for (const char32_t part : folded_parts(character)) symbols.push_back(add_symbol(identity_of(part)));
    const std::int64_t folding = add_folding(symbols);
    if (folding == Foldings::of_others) continue;
    foldings_.characters.push_back(in_utf8(character));
    foldings_.of_characters.push_back(folding);
  }
}

}  // namespace adanet
