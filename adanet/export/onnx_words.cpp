#include "adanet/export/onnx_words.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "adanet/export/alphabet.h"
#include "adanet/export/onnx_list.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

using Numbers = Alphabet::Numbers;

/// A token is a symbol that also says whether it starts or ends a word, so a word's tokens match only the whole word.
template <class Integers>
Integers token_of(const Integers& symbol, const Integers& starts_word, const Integers& ends_word) {
  return symbol * 4 + starts_word * 2 + ends_word;
}

std::vector<std::string> words_of(std::span<const Feature> features) {
  std::vector<std::string> words;
  for (const Feature& feature : features) {
    words.push_back(feature.word);
    words.insert(words.end(), feature.levels.begin(), feature.levels.end());
  }
  for (std::string& word : words) std::erase(word, ' ');
  return words;
}

class WordLowering {
 public:
  WordLowering(std::span<const Feature> features, OnnxFile& onnx)
      : features_(features),
        term_features_(std::ranges::count(features, Part::term, &Feature::part)),
        alphabet_(words_of(features)),
        onnx_(onnx) {}

  std::string lower(const std::string& column, const std::vector<std::string>& missing) const {
    // With a last cell that is a word and a number, no operator meets a batch that is empty, or has none of those.
    const OnnxList cells = OnnxList(onnx_, column).flattened().followed_by({onnx_, onnx_.text("0")});
    OnnxList symbols = with_accents_in_order(folded(cells));
    for (int round = 0; round < Alphabet::Compositions::longest_chain; ++round) symbols = composed_once(symbols);
    OnnxList features = features_of(symbols);
    if (!missing.empty())
      features = is_listed(cells, missing).upright().choose(OnnxList(onnx_, onnx_.scalar(0)), features);
    return features.slice(0, -1).tensor();
  }

 private:
  /// A row of strings for each cell, filled up with `padding`. `rule` says how they are found.
  OnnxList tokenized(const OnnxList& cells, const OnnxWriter::NodeAttributes::value_type& rule,
                     const std::string& padding) const {
    OnnxList rows =
        cells.apply("com.microsoft.Tokenizer", {},
                    {rule, {"pad_value", padding}, {"mark", std::int64_t{0}}, {"mincharnum", std::int64_t{1}}});
    onnx_.declare(rows.tensor(), OnnxWriter::Type::string, 2);
    return rows;
  }

  /// For a pattern that matches each cell once at most, and some cell once.
  OnnxList match_in(const OnnxList& cells, const std::string& pattern, const std::string& otherwise) const {
    return tokenized(cells, {"tokenexp", pattern}, otherwise).flattened();
  }

  /// As `Sentinels::has`, of the `unpadded` cell.
  OnnxList is_listed(const OnnxList& cells, const std::vector<std::string>& missing) const {
    const OnnxList bare = match_in(cells, R"((?s)[^ \t\x{A0}](?:.*[^ \t\x{A0}])?)", "");
    const std::set<std::string> distinct(missing.begin(), missing.end());
    OnnxList is_missing = bare.apply("ai.onnx.ml.LabelEncoder", {},
                                     {{"keys_strings", std::vector(distinct.begin(), distinct.end())},
                                      {"values_int64s", Numbers(distinct.size(), 1)}}) > 0;
    // Cast fails on a number that is beyond a double, which none of these is.
    constexpr const char* number = R"(\A[-+]?(?:\d{1,99}(?:\.\d{0,99})?|\.\d{1,99})(?:[eE][-+]?0*\d\d?)?\z)";
    const OnnxList values(onnx_, onnx_.cast(match_in(bare, number, "NaN").tensor(), OnnxWriter::Type::float64));
    for (const std::string& cell : distinct) {
      if (const auto value = parse_number(cell))
        is_missing = is_missing | values.equals(OnnxList(onnx_, onnx_.float64(*value)));
    }
    return is_missing;
  }

  /// The symbols of all the cells, with `cell_start` before each one's.
  OnnxList folded(const OnnxList& cells) const {
    using Foldings = Alphabet::Foldings;
    const Foldings& table = alphabet_.foldings();
    const std::string soft_hyphen = "\u00AD";  // which is invisible, and so folds to nothing
    OnnxList foldings = tokenized(cells, {"separators", std::vector<std::string>{""}}, soft_hyphen)
                            .apply("ai.onnx.ml.LabelEncoder", {},
                                   {{"keys_strings", table.characters},
                                    {"values_int64s", table.of_characters},
                                    {"default_int64", std::int64_t{Foldings::of_others}}})
                            .apply("Pad", {onnx_.integers({0, 1, 0, 0}), onnx_.int64(Foldings::of_cell_start)})
                            .flattened();
    foldings = foldings.where(!foldings.equals(Foldings::of_nothing));

    // Each folding's symbols are copied from their place in the table to their place in the list.
    const OnnxList bounds(onnx_, onnx_.integers(table.bounds));
    const OnnxList sources = bounds[foldings];
    const OnnxList lengths = bounds[foldings + 1] - sources;
    const OnnxList places = lengths.running_sum() - lengths;
    const OnnxList shifts = sources - places;
    const OnnxList all = lengths.sum().count_up_to();
    return (all + (all * 0).replaced_at(places, shifts - shifts.previous(0)).running_sum()).looked_up_in(table.symbols);
  }

  OnnxList with_accents_in_order(const OnnxList& symbols) const {
    const OnnxList classes = symbols.looked_up_in(alphabet_.properties().combining_classes);
    const OnnxList accents = classes.positions();
    const OnnxList bases_before = accents - accents.size().count_up_to();
    constexpr int class_count = 256;
    return symbols.replaced_at(accents,
                               symbols[accents[(bases_before * class_count + classes[accents]).sorting_order()]]);
  }

  /// Each base character takes in the first symbol that composes with it, and that no other of its class hides.
  OnnxList composed_once(const OnnxList& symbols) const {
    const OnnxList classes = symbols.looked_up_in(alphabet_.properties().combining_classes);
    const OnnxList is_base = classes.equals(0);
    const OnnxList seconds = symbols.looked_up_in(alphabet_.properties().may_compose).positions();
    const OnnxList before = seconds - 1;
    const OnnxList bases = is_base.positions()[is_base.running_sum()[before] - 1];
    const OnnxList wholes = (symbols[bases] * alphabet_.size() + symbols[seconds])
                                .apply("ai.onnx.ml.LabelEncoder", {},
                                       {{"keys_int64s", alphabet_.compositions().pairs},
                                        {"values_int64s", alphabet_.compositions().symbols},
                                        {"default_int64", std::int64_t{-1}}});
    const OnnxList possible =
        ((wholes > -1) & (bases.equals(before) | (classes[seconds] > classes[before]))).positions();
    const OnnxList chosen = possible.where(bases[possible] > seconds[possible].previous(-1));
    const OnnxList marked =
        symbols.replaced_at(bases[chosen], wholes[chosen]).replaced_at(seconds[chosen], chosen * 0 - 1);
    return marked.where(marked > -1);
  }

  OnnxList with_numbers_zeroed(const OnnxList& symbols, const OnnxList& starts_word, const OnnxList& ends_word) const {
    const OnnxList is_digit = symbols.looked_up_in(alphabet_.properties().is_digit) > 0;
    const OnnxList digits_so_far = is_digit.running_sum();
    const OnnxList before = starts_word.positions() - 1;
    const OnnxList last = ends_word.positions();
    const OnnxList digits = digits_so_far[last] - digits_so_far[before];
    const OnnxList is_zeroed = digits.equals(last - before) & (digits > std::int64_t{fewest_zeroed_digits - 1});
    return (is_digit & is_zeroed[starts_word.running_sum() - 1]).choose(alphabet_.spell("0").front(), symbols);
  }

  OnnxList features_of(const OnnxList& symbols) const {
    const auto role = [](WordRole each) { return static_cast<std::int64_t>(each); };
    const OnnxList roles = symbols.looked_up_in(alphabet_.properties().roles);
    const auto is_edge_towards = [&](const OnnxList& neighbours) {
      return roles.equals(role(WordRole::stands_alone)) |
             (roles.equals(role(WordRole::joins)) & !neighbours.equals(role(WordRole::joins)));
    };
    const OnnxList starts_word = is_edge_towards(roles.previous(role(WordRole::separates)));
    const OnnxList ends_word = is_edge_towards(roles.next(role(WordRole::separates)));
    const OnnxList tokens = token_of(with_numbers_zeroed(symbols, starts_word, ends_word), starts_word.as_integers(),
                                     ends_word.as_integers());

    // Without the separators, one word's tokens follow the other's in a pair.
    const OnnxList is_start = symbols.equals(Alphabet::cell_start);
    const OnnxList kept = (is_start | !roles.equals(role(WordRole::separates))).positions();

    // Back into a row for each cell, filled up with the next one's `cell_start`. The last cell is not needed.
    const OnnxList starts = is_start[kept].positions();
    const OnnxList ends = starts.next(0);
    const OnnxList steps = ((ends - starts).greatest() + 1).count_up_to();
    const OnnxList rows = tokens[kept][(starts.upright() + steps).apply("Min", {ends.upright().tensor()})];

    const OnnxList words_so_far = starts_word[kept].running_sum();
    std::vector<std::string> parts{
        onnx_.cast((words_so_far[ends] - words_so_far[starts]).upright().tensor(), OnnxWriter::Type::float32)};
    std::vector<std::string> words;
    Numbers places;
    for (const Feature& feature : features_.first(features_.size() - term_features_)) {
      if (feature.part == Part::word) words.push_back(' ' + feature.word + ' ');
      places.push_back(feature.part == Part::word ? std::ssize(words) : 0);
    }
    parts.push_back(has_terms(rows, words).tensor());
    parts = {onnx_.columns(onnx_.concat(parts), places)};
    if (term_features_ > 0) parts.push_back(listed_terms(rows).tensor());
    return {onnx_, onnx_.concat(parts)};
  }

  OnnxList listed_terms(const OnnxList& rows) const {
    const std::vector<std::string>& terms = features_.last(term_features_).front().levels;
    std::vector<float> codes(terms.size() + 1);
    std::iota(codes.begin(), codes.end(), 1.F);
    const OnnxList listed = (has_terms(rows, terms) * OnnxList(onnx_, onnx_.floats(codes)))
                                .apply("Pad", {onnx_.integers({0, 0, 0, static_cast<std::int64_t>(term_features_)})})
                                .apply("TopK", {onnx_.integers({static_cast<std::int64_t>(term_features_)})});
    onnx_.further_output();
    return listed;
  }

  /// Of a term as `for_each_term` writes it.
  Numbers tokens_of(std::string_view term) const {
    Numbers tokens;
    for (std::size_t first = term.find_first_not_of(' '); first != std::string_view::npos;) {
      const std::size_t end = std::min(term.find(' ', first), term.size());
      const Numbers symbols = alphabet_.spell(term.substr(first, end - first));
      for (std::size_t i = 0; i < symbols.size(); ++i) {
        tokens.push_back(token_of<std::int64_t>(symbols[i], i == 0 && first > 0 ? 1 : 0,
                                                i + 1 == symbols.size() && end < term.size() ? 1 : 0));
      }
      first = term.find_first_not_of(' ', end);
    }
    return tokens;
  }

  /// For each row of tokens, 1 in the place of each term that it has, and then a 0.
  OnnxList has_terms(const OnnxList& rows, std::span<const std::string> terms) const {
    // By length. One that never occurs gives the result a place for every term.
    std::vector<std::map<Numbers, std::int64_t>> words{{{Numbers{-1}, std::ssize(terms)}}};
    for (std::size_t place = 0; place < terms.size(); ++place) {
      const Numbers tokens = tokens_of(terms[place]);
      words.resize(std::max(words.size(), tokens.size()));
      if (!tokens.empty()) words[tokens.size() - 1].emplace(tokens, place);
    }
    Numbers pool;
    Numbers starts_of_lengths;
    Numbers places;
    for (const auto& of_one_length : words) {
      starts_of_lengths.push_back(std::ssize(pool));
      for (const auto& [tokens, place] : of_one_length) {
        pool.insert(pool.end(), tokens.begin(), tokens.end());
        places.push_back(place);
      }
    }
    return rows.apply("TfIdfVectorizer", {},
                      {{"mode", std::string("IDF")},  // which without weights is 1 for a word that occurs
                       {"min_gram_length", std::int64_t{1}},
                       {"max_gram_length", std::ssize(words)},
                       {"max_skip_count", std::int64_t{0}},
                       {"pool_int64s", pool},
                       {"ngram_counts", starts_of_lengths},
                       {"ngram_indexes", places}});
  }

  std::span<const Feature> features_;
  /// They come last.
  std::size_t term_features_;
  Alphabet alphabet_;
  OnnxFile& onnx_;
};

}  // namespace

std::string lower_words(const std::string& cells, std::span<const Feature> features,
                        const std::vector<std::string>& missing, OnnxFile& onnx) {
  return WordLowering(features, onnx).lower(cells, missing);
}

}  // namespace adanet
