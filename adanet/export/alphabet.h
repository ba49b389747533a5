#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "adanet/text/unicode.h"

namespace adanet {

/// All that `split_words` knows of Unicode, as tables of numbered symbols. Characters share a symbol if they behave
/// alike and cannot be part of the words that are looked for.
class Alphabet {
 public:
  using Numbers = std::vector<std::int64_t>;

  /// A symbol that stands for no character, and separates words.
  static constexpr std::int64_t cell_start = 1;

  explicit Alphabet(std::span<const std::string> words);

  /// One of the words, or digits.
  Numbers spell(std::string_view word) const;

  /// By symbol.
  struct Properties {
    Numbers roles;
    /// Unicode's: 0 for a base character, and for an accent its place in the order of accents.
    Numbers combining_classes;
    Numbers is_digit;
    /// Whether it is the second of any composition.
    Numbers may_compose;
  };
  const Properties& properties() const { return properties_; }
  std::int64_t size() const { return std::ssize(properties_.roles); }

  /// The symbols that each character is folded to.
  struct Foldings {
    /// The foldings of a character that is not listed, of the start of a cell, and of what leaves no trace.
    enum Fixed : std::uint8_t { of_others, of_cell_start, of_nothing };

    std::vector<std::string> characters;
    Numbers of_characters;
    /// Folding i is `symbols` from `bounds[i]` up to `bounds[i + 1]`.
    Numbers bounds{0};
    Numbers symbols;
  };
  const Foldings& foldings() const { return foldings_; }

  /// Pairs that become one symbol, each as first × `size` + second.
  struct Compositions {
    Numbers pairs;
    Numbers symbols;
    /// The most that follow one another on one base character.
    static constexpr int longest_chain = 3;
  };
  const Compositions& compositions() const { return compositions_; }

 private:
  /// The role, the combining class, and the character if it has a symbol to itself.
  using Identity = std::tuple<WordRole, int, char32_t>;

  Identity identity_of(char32_t character) const;
  std::int64_t add_symbol(const Identity& identity);
  void list_foldings();

  std::set<char32_t> distinguished_;
  std::map<Identity, std::int64_t> symbols_;
  Properties properties_;
  Foldings foldings_;
  Compositions compositions_;
};

}  // namespace adanet
