#pragma once

#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace adanet {

/// Visits each word, each pair of neighbouring words, and each run of three or four characters within a word. A term
/// has a space wherever a word starts or ends: " very good ", " ver", "ery ". One may be visited more than once.
template <class Visit>
void for_each_term(std::span<const std::string> words, const Visit& visit) {
  std::string spaced = " ";
  for (const std::string& word : words) spaced.append(word).push_back(' ');
  const auto between = [&](std::size_t first, std::size_t end) {
    if (spaced[first - 1] == ' ') --first;
    visit(std::string_view(spaced).substr(first, end - first + (spaced[end] == ' ' ? 1 : 0)));
  };
  std::vector<std::size_t> bounds;
  for (std::size_t start = 1, previous = 0; const std::string& word : words) {
    const std::size_t end = start + word.size();
    between(start, end);
    if (previous > 0) between(previous, end);
    bounds.clear();
    for (std::size_t at = start; at <= end; ++at) {
      const bool continues_a_character = (static_cast<unsigned char>(spaced[at]) & 0xC0U) == 0x80U;
      if (!continues_a_character) bounds.push_back(at);
    }
    for (const std::size_t length : std::array<std::size_t, 2>{3, 4}) {
      for (std::size_t i = length; i < bounds.size(); ++i) between(bounds[i - length], bounds[i]);
    }
    previous = start;
    start = end + 1;
  }
}

}  // namespace adanet
