#include "adanet/data/infer/vocabulary.h"

#include <algorithm>
#include <unordered_map>

#include "adanet/text/unicode.h"

namespace adanet {

bool is_free_text(const Column& column) {
  const std::vector<std::size_t> counts = column.counts();
  std::size_t filled = 0;
  for (std::size_t code = 0; code < counts.size(); ++code) filled += column.spellings[code].empty() ? 0 : counts[code];
  if (counts.size() <= 20 || 3 * counts.size() < filled) return false;
  // Codes such as a1-b2-c3 have parts too, but no spaces. Scripts without spaces are not ASCII.
  const auto sample = std::span(column.spellings).first(std::min<std::size_t>(counts.size(), 1000));
  std::size_t words = 0;
  for (const std::string& cell : sample) {
    words += is_ascii(cell) && cell.find(' ') == std::string::npos ? 1 : split_words(cell).size();
  }
  return 2 * words >= 5 * sample.size();
}

std::vector<std::string> choose_words(const Column& column) {
  const std::vector<std::size_t> counts = column.counts();
  std::unordered_map<std::string, std::size_t> rows_with;
  for (std::size_t code = 0; code < counts.size(); ++code) {
    std::vector<std::string> words = split_words(column.spellings[code]);
    std::ranges::sort(words);
    words.erase(std::unique(words.begin(), words.end()), words.end());
    for (const std::string& word : words) rows_with[word] += counts[code];
  }
  const std::size_t rows = column.codes.size();
  const std::size_t least_rows = std::clamp<std::size_t>(rows / 100, 2, 5);
  std::vector<std::string> chosen;
  for (const auto& [word, count] : rows_with) {
    if (count >= least_rows && count < rows) chosen.push_back(word);
  }
  std::ranges::sort(chosen, [&](const std::string& a, const std::string& b) {
    const std::size_t with_a = rows_with.at(a);
    const std::size_t with_b = rows_with.at(b);
    return with_a != with_b ? with_a > with_b : a < b;
  });
  chosen.resize(std::min<std::size_t>(chosen.size(), 500));
  return chosen;
}

void share_words(std::vector<Feature>& features, std::size_t rows) {
  const auto columns = static_cast<std::size_t>(std::ranges::count(features, Part::word_count, &Feature::part));
  if (columns == 0) return;
  const std::size_t share = std::max<std::size_t>(100'000'000 / rows / columns, 50);
  std::vector<Feature> kept;
  std::size_t words = 0;
  for (Feature& feature : features) {
    words = feature.part == Part::word ? words + 1 : 0;
    if (words <= share) kept.push_back(std::move(feature));
  }
  features = std::move(kept);
}

}  // namespace adanet
