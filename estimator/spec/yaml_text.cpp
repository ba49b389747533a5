#include "estimator/spec/yaml_text.h"

#include <algorithm>
#include <array>
#include <utility>

namespace adanet {
namespace {

std::size_t false_spaces_size(std::string_view text) {
  constexpr std::array<std::string_view, 3> false_spaces{"\u00A0", "\u202F", "\u3000"};
  for (std::size_t size = 0;;) {
    const auto found = std::ranges::find_if(
        false_spaces, [&](std::string_view space) { return text.substr(size).starts_with(space); });
    if (found == false_spaces.end()) return size;
    size += found->size();
  }
}

bool is_yaml_punctuation(char letter) {
  return std::string_view(" \t\r:,[]{}#").find(letter) != std::string_view::npos;
}

std::string with_plain_spaces(std::string_view line) {
  std::string plain;
  while (!line.empty()) {
    const bool only_dashes_before = plain.find_first_not_of(" -") == std::string::npos;
    const bool follows_punctuation = only_dashes_before || is_yaml_punctuation(plain.back());
    const bool is_tab_after_dash = line.front() == '\t' && only_dashes_before && plain.ends_with('-');
    const std::size_t spaces = is_tab_after_dash ? 1 : false_spaces_size(line);
    const bool opens_quote = follows_punctuation && (line.front() == '"' || line.front() == '\'');
    const std::string_view piece =
        line.substr(0, opens_quote ? quoted_size(line).value_or(line.size()) : std::max<std::size_t>(spaces, 1));
    line.remove_prefix(piece.size());
    if (spaces > 0 && (follows_punctuation || line.empty() || is_yaml_punctuation(line.front()))) {
      const auto starts_letter = [](unsigned char byte) { return (byte & 0xC0U) != 0x80U; };
      plain.append(static_cast<std::size_t>(std::ranges::count_if(piece, starts_letter)), ' ');
    } else {
      plain += piece;
    }
  }
  // A tab before a comment or a line's end is no indent.
  const std::size_t indent = std::min(plain.find_first_not_of(" \t\r"), plain.size());
  if (indent == plain.size() || plain[indent] == '#') plain.replace(0, indent, indent, ' ');
  return plain;
}

}  // namespace

std::optional<std::size_t> quoted_size(std::string_view text) {
  const char quote = text.front();
  for (std::size_t at = 1; at < text.size(); ++at) {
    const bool is_escape = quote == '"' ? text[at] == '\\' : text.substr(at, 2) == "''";
    if (is_escape) {
      ++at;
    } else if (text[at] == quote) {
      return at + 1;
    }
  }
  return std::nullopt;
}

std::vector<std::string> yaml_lines(std::string_view text) {
  std::vector<std::string> lines;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    lines.push_back(with_plain_spaces(text.substr(start, end - start)));
    start = end + 1;
  }
  return lines;
}

std::string_view without_curly_quotes(std::string_view text) {
  using Quotes = std::pair<std::string_view, std::string_view>;
  for (const auto& [opening, closing] : {Quotes("“", "”"), Quotes("‘", "’"), Quotes("„", "“")}) {
    if (!text.starts_with(opening) || !text.ends_with(closing)) continue;
    const std::string_view inside = text.substr(opening.size(), text.size() - opening.size() - closing.size());
    if (inside.find(opening) == std::string_view::npos) return inside;
  }
  return text;
}

}  // namespace adanet
