#include "subnetworks/networks/text_inputs.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "adanet/base/shared_cache.h"
#include "adanet/graph/layers.h"
#include "adanet/graph/ops/features/bags.h"

namespace adanet {
namespace {

std::vector<float> inverse_document_frequencies(const Problem& problem, TermList list) {
  const std::vector<Row> rows = problem.splits.training_rows();
  std::vector<float> weights(list.vocabulary + 1);
  for (const Row row : rows) {
    for (const float code : problem.data.features.row(row).subspan(list.first, list.count))
      ++weights.at(static_cast<std::size_t>(code));
  }
  // Sixteenths are fine enough, and pack well.
  for (float& weight : weights)
    weight = std::round(16 * (1 + std::log(static_cast<float>(rows.size() + 1) / (weight + 1)))) / 16;
  return weights;
}

}  // namespace

std::vector<TermList> term_lists(const Schema& schema) {
  std::vector<TermList> lists;
  for (std::int32_t i = 0; i < std::ssize(schema.features); ++i) {
    const Feature& feature = schema.features[i];
    if (feature.part != Part::term) continue;
    if (lists.empty() || lists.back().first + lists.back().count < i) lists.push_back({i, 0, feature.levels.size()});
    ++lists.back().count;
  }
  return lists;
}

std::optional<std::size_t> code_of_word(const Schema& schema, TermList list, const std::string& word) {
  const std::vector<std::string>& terms = schema.features[list.first].levels;
  // The commonest words come last.
  const auto found = std::find(terms.rbegin(), terms.rend(), ' ' + word + ' ');
  if (found == terms.rend()) return std::nullopt;
  return terms.rend() - found;
}

const std::vector<float>& term_weights(const Problem& problem, TermList list) {
  return problem.cache->get<std::vector<float>>(term_table_path(list),
                                                [&] { return inverse_document_frequencies(problem, list); });
}

std::string term_table_path(TermList list) { return "terms_" + std::to_string(list.first) + "/table"; }

Value embed_terms(const BuildContext& context, TermList list, std::size_t width, double deviation) {
  const std::vector<float>& weights = term_weights(context.problem(), list);
  const Value table = normal_parameter(context.graph(), term_table_path(list), {{weights.size(), width}}, deviation);
  std::vector<std::int32_t> columns(list.count);
  std::iota(columns.begin(), columns.end(), list.first);
  return embedding_bag(select_columns(context.features(), columns), table, weights);
}

}  // namespace adanet
