#include "adanet/registry/scalars.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include "adanet/text/text.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

std::string keyword_key(std::string text) {
  std::ranges::replace(text, '-', '_');
  return loose_key(text);
}

std::optional<Setting> as_flag(const std::string& text) {
  using Words = std::vector<std::string>;
  if (match_keyword(text, Words{"true", "yes", "y", "on"})) return true;
  if (match_keyword(text, Words{"false", "no", "n", "off"})) return false;
  return std::nullopt;
}

bool in_range(double number, const Option& option) {
  const auto& low = option.lowest;
  const auto& high = option.highest;
  return std::isfinite(number) && (!low || number > low->value || (low->inclusive && number == low->value)) &&
         (!high || number < high->value || (high->inclusive && number == high->value));
}

// As in YAML 1.2, 010 is ten.
std::optional<std::int64_t> exact_integer(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  int base = 10;
  if (text.starts_with("0x")) base = 16;
  if (text.starts_with("0o")) base = 8;
  if (base != 10) text.remove_prefix(2);
  std::int64_t number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number, base);
  return error == std::errc() && stop == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

std::optional<Setting> as_number(std::string text, const Option& option) {
  if (!text.starts_with('_')) std::erase(text, '_');  // 10_000, as in YAML 1.1 and Python
  const auto exact = exact_integer(text);
  const auto number = exact ? static_cast<double>(*exact) : parse_number(text);
  if (!number || !in_range(*number, option)) return std::nullopt;
  if (option.form == Option::Form::number) return *number;
  if (exact) return *exact;
  if (*number != std::floor(*number) || std::abs(*number) > 0x1p53) return std::nullopt;
  return static_cast<std::int64_t>(*number);  // written as 1e4 or 100.0
}

}  // namespace

bool is_null_word(const Setting& written) {
  constexpr std::array words{"null", "Null", "NULL", "~"};
  return written.is_text() && std::ranges::count(words, written.text()) > 0;
}

std::optional<std::string> match_keyword(const std::string& text, std::span<const std::string> keywords) {
  if (std::ranges::count(keywords, text) > 0) return text;
  const std::string key = keyword_key(text);
  if (std::ranges::count(keywords, key, keyword_key) != 1) return std::nullopt;
  return *std::ranges::find(keywords, key, keyword_key);
}

std::optional<Setting> as_scalar(const Setting& written, const Option& option) {
  using Form = Option::Form;
  if (written.is_null() || written.is_list() || written.is_map()) return std::nullopt;
  const std::string text = written.to_string();
  if (option.form == Form::flag) return as_flag(text);
  if (option.form == Form::integer || option.form == Form::number) return as_number(text, option);
  if (option.form == Form::text) return option.words.empty() ? text : match_keyword(text, option.words);
  // A section's word must be exact: `validation: None` may be Python's way to leave it unset.
  return std::ranges::count(option.words, text) > 0 ? std::optional<Setting>(text) : std::nullopt;
}

}  // namespace adanet
