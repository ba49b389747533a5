#include "adanet/data/cells/missing.h"

#include <algorithm>
#include <array>
#include <span>

#include "adanet/data/cells/scanning.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

using namespace scanning;

bool spells_any(std::string_view cell, std::span<const std::string_view> words) {
  return std::ranges::any_of(words, [&](std::string_view word) { return spells(cell, word); });
}

/// In any language, most are a word between # and ! or ?, as #REF! and #NAME? are. LibreOffice also has Err:502.
bool is_spreadsheet_error(std::string_view cell) {
  if (!take(cell, {"Err:"}).empty()) return take_digits(cell).size() == 3 && cell.empty();
  if (take(cell, {"#"}).empty()) return false;
  constexpr std::array<std::string_view, 8> unmarked{"n/a",    "nv",  "n/d",          "n/b",
                                                     "saknas", "Н/Д", "getting_data", "error"};
  const bool is_too_wide = cell.size() > 2 && cell.find_first_not_of('#') == std::string_view::npos;
  const bool is_marked =
      (cell.ends_with('!') || cell.ends_with('?')) && cell.size() <= 24 && cell.find(' ') == std::string_view::npos;
  return is_too_wide || is_marked || spells_any(cell, unmarked);
}

}  // namespace

bool is_missing_word(std::string_view cell) {
  constexpr std::array<std::string_view, 19> words{"",     "na",     "n/a", "n.a.",    "<na>", "nan", "nat",
                                                   "null", "(null)", "nil", "none",    "?",    "-",   "--",
                                                   "–",    "—",      ".",   "missing", "\\n"};
  if (!cell.empty() && is_digit(cell.front())) return false;
  return (cell.size() <= 7 && spells_any(cell, words)) || is_spreadsheet_error(cell);
}

bool says_no_value(std::string_view cell) {
  constexpr std::array<std::string_view, 27> words{
      "unknown",   "unk",         "don't know",       "dont know", "tbd",      "tba",
      "tbc",       "pending",     "refused",          "declined",  "withheld", "undisclosed",
      "undefined", "unspecified", "unavailable",      "nd",        "n.d",      "n/d",
      "n.a",       "blank",       "(blank)",          "empty",     "error",    "no data",
      "no answer", "no value",    "prefer not to say"};
  const std::string key = loose_key(cell);
  return key.starts_with("not ") || spells_any(key, words);
}

}  // namespace adanet
