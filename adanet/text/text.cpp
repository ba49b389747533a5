#include "adanet/text/text.h"

#include <fast_float/fast_float.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>
#include <numeric>
#include <vector>

namespace adanet {
namespace {

bool same_letter(unsigned char a, unsigned char b) { return std::tolower(a) == std::tolower(b); }

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> distances(b.size() + 1);
  std::iota(distances.begin(), distances.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = distances[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replaced = diagonal + (same_letter(letter, b[j - 1]) ? 0 : 1);
      diagonal = distances[j];
      distances[j] = std::min({replaced, distances[j] + 1, distances[j - 1] + 1});
    }
  }
  return distances.back();
}

}  // namespace

std::string_view trim(std::string_view text) {
  const auto blank = [](char letter) { return letter == ' ' || letter == '\t'; };
  while (!text.empty() && blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && blank(text.back())) text.remove_suffix(1);
  return text;
}

std::optional<double> parse_number(std::string_view text) {
  if (text.size() > 1 && text[0] == '+' && text[1] != '-') text.remove_prefix(1);
  double number = 0;
  const char* const end = text.data() + text.size();
  const auto [stop, error] = fast_float::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end) return std::nullopt;
  return number;
}

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const auto* bytes = reinterpret_cast<const utf8proc_uint8_t*>(text.data());
    utf8proc_int32_t code = -1;  // which it stays for a byte that is not UTF-8
    const auto length = std::max<utf8proc_ssize_t>(utf8proc_iterate(bytes, std::ssize(text), &code), 1);
    if (code < 0x20) {
      shown += fmt::format("\\x{:02x}", bytes[0]);
    } else if (code >= 0x7F && code < 0xA0) {
      shown += fmt::format("\\u{:04x}", code);  // JSON may hold these raw, and keeps its meaning under this escape.
    } else {
      shown += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return shown;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 80;
  if (text.size() <= longest) return fmt::format("'{}'", printable(text));
  std::size_t cut = longest;
  while (cut > 0 && (static_cast<unsigned char>(text[cut]) & 0xC0U) == 0x80U) --cut;  // not inside a UTF-8 sequence
  return fmt::format("'{}...'", printable(text.substr(0, cut)));
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string suggest(std::string_view unknown, std::span<const std::string> known, std::string_view lead) {
  if (known.empty()) return "there is nothing to choose from";
  const auto distance = [&](const std::string& name) { return edit_distance(unknown, name); };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  // Any two short names are only an edit or two apart, so at least half must be right.
  if (distance(nearest) <= std::min(std::max<std::size_t>(2, unknown.size() / 3), unknown.size() / 2)) {
    return fmt::format("did you mean {}?", in_quotes(nearest));
  }
  constexpr std::size_t most_listed = 30;
  std::vector<std::string> listed;
  for (const std::string& name : known.first(std::min(known.size(), most_listed))) listed.push_back(in_quotes(name));
  if (known.size() > most_listed) listed.push_back(fmt::format("and {} more", known.size() - most_listed));
  return fmt::format("{} {}", lead, fmt::join(listed, ", "));
}

}  // namespace adanet
