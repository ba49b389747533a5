#pragma once

#include <optional>
#include <vector>

#include "subnetworks/builder.h"

namespace adanet {

/// The features that list one column's terms.
struct TermList {
  std::int32_t first = 0;
  std::int32_t count = 0;
  std::size_t vocabulary = 0;
};

std::vector<TermList> term_lists(const Schema& schema);

/// Among the list's codes, that of a word.
std::optional<std::size_t> code_of_word(const Schema& schema, TermList list, const std::string& word);

/// For each code, its inverse document frequency. No label goes into them, so all folds share them.
const std::vector<float>& term_weights(const Problem& problem, TermList list);

/// `width` learned linear functions of the text's TF-IDF vector, whose weights start with this deviation.
Value embed_terms(const BuildContext& context, TermList list, std::size_t width, double deviation);
/// The path of those weights, which have a row for each code.
std::string term_table_path(TermList list);

}  // namespace adanet
