#include "adanet/data/infer/vocabulary.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "adanet/data/cells/text_map.h"
#include "adanet/text/terms.h"
#include "adanet/text/unicode.h"

namespace adanet {
namespace {

constexpr std::size_t most_flagged_words = 100;
constexpr std::size_t most_terms = 30'000;
constexpr std::size_t longest_list = 512;

enum class TermKind : std::uint8_t { run, pair, word };

TermKind kind_of(const std::string& term) {
  if (!term.starts_with(' ') || !term.ends_with(' ')) return TermKind::run;
  return std::ranges::count(term, ' ') > 2 ? TermKind::pair : TermKind::word;
}

struct CountedText {
  std::string_view cell;
  std::size_t rows = 0;
};

std::vector<CountedText> sample_of(const Column& column) {
  constexpr std::size_t most_bytes = 3'000'000;
  std::size_t bytes = 0;
  for (const std::string& cell : column.spellings) bytes += cell.size();
  const std::vector<std::size_t> rows = column.counts();
  std::vector<CountedText> texts;
  for (std::size_t code = 0; code < rows.size(); code += bytes / most_bytes + 1)
    texts.push_back({column.spellings[code], rows[code]});
  return texts;
}

/// Commonest first. A term of few rows teaches little, and may be somebody's name.
std::vector<std::string> recurring_terms(std::span<const CountedText> texts, std::size_t fewest_rows) {
  struct Count {
    std::size_t rows = 0;
    const CountedText* latest = nullptr;
  };
  TextMap<Count> counts;
  std::size_t all_rows = 0;
  for (const CountedText& text : texts) {
    all_rows += text.rows;
    for_each_term(split_words(text.cell), [&](std::string_view term) {
      auto found = counts.find(term);
      if (found == counts.end()) found = counts.emplace(term, Count()).first;
      if (std::exchange(found->second.latest, &text) != &text) found->second.rows += text.rows;
    });
  }
  std::vector<std::pair<std::size_t, std::string_view>> by_absence;
  for (const auto& [term, count] : counts) {
    if (count.rows >= fewest_rows && count.rows < all_rows) by_absence.emplace_back(all_rows - count.rows, term);
  }
  std::ranges::sort(by_absence);
  std::vector<std::string> terms;
  for (std::size_t i = 0; i < std::min(by_absence.size(), most_terms); ++i) terms.emplace_back(by_absence[i].second);
  return terms;
}

/// Enough for all but the longest few texts.
std::size_t list_length(std::span<const CountedText> texts, std::span<const std::string> terms) {
  constexpr std::size_t most_measured = 1000;
  const std::unordered_set<std::string_view> known(terms.begin(), terms.end());
  std::vector<std::size_t> lengths;
  for (std::size_t i = 0; i < texts.size(); i += texts.size() / most_measured + 1) {
    std::unordered_set<const char*> found;
    for_each_term(split_words(texts[i].cell), [&](std::string_view term) {
      if (const auto entry = known.find(term); entry != known.end()) found.insert(entry->data());
    });
    lengths.push_back(found.size());
  }
  std::ranges::sort(lengths);
  return std::clamp<std::size_t>(lengths[lengths.size() * 99 / 100], 1, longest_list);
}

}  // namespace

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

std::vector<Feature> text_features(const Column& column) {
  const std::vector<CountedText> texts = sample_of(column);
  std::vector<std::string> terms = recurring_terms(texts, std::clamp<std::size_t>(column.codes.size() / 100, 2, 5));
  // A full list loses its lowest codes: runs of characters, then pairs, and last of all the commonest words.
  std::ranges::stable_sort(terms, {}, kind_of);
  const auto words = std::ranges::equal_range(terms, TermKind::word, {}, kind_of);
  std::vector<Feature> features{{.name = column.name, .part = Part::word_count}};
  for (const std::string& word : words) {
    if (features.size() > most_flagged_words) break;
    features.push_back({.name = column.name, .part = Part::word, .word = word.substr(1, word.size() - 2)});
  }
  std::ranges::reverse(words);
  if (features.size() == 1) return {};
  const std::size_t first_term = features.size();
  features.insert(features.end(), list_length(texts, terms), {.name = column.name, .part = Part::term});
  features[first_term].levels = terms;
  return features;
}

void share_text_features(std::vector<Feature>& features, std::size_t rows) {
  const auto columns = static_cast<std::size_t>(std::ranges::count(features, Part::word_count, &Feature::part));
  if (columns == 0) return;
  const std::size_t share = std::max<std::size_t>(100'000'000 / rows / columns, 50);
  std::vector<Feature> kept;
  std::size_t alike = 0;
  for (Feature& feature : features) {
    alike = !kept.empty() && kept.back().part == feature.part ? alike + 1 : 1;
    const bool is_extra =
        feature.part == Part::word ? alike > share / 4 : feature.part == Part::term && alike > share * 3 / 4;
    if (!is_extra) kept.push_back(std::move(feature));
  }
  features = std::move(kept);
}

}  // namespace adanet
