#include "estimator/intervals/heldout_errors.h"

#include <algorithm>
#include <numeric>

#include "adanet/data/split/sample_positions.h"
#include "adanet/data/split/splitter.h"
#include "adanet/model/intervals.h"
#include "estimator/iteration/levels.h"

namespace adanet::conformal {
namespace {

std::vector<Fold> folds_among(const Dataset& data, std::span<const Row> rows) {
  constexpr std::size_t usual_folds = 3;
  if (rows.empty()) return {};
  Dataset units{.features = Matrix(rows.size(), 0)};
  for (const Row row : rows) {
    if (!data.groups.empty()) units.groups.push_back(data.groups[row]);
    if (!data.times.empty()) units.times.push_back(data.times[row]);
  }
  const Splitter splitter(units, false, Random().fork("intervals"));
  const std::size_t count = std::min(usual_folds, splitter.most_folds());
  return count < 2 ? std::vector<Fold>() : splitter.folds(count).folds;
}

double share_with_a_copy(const Dataset& data) {
  if (!data.groups_are_copies) return 0;
  std::vector<std::uint32_t> sizes(std::ranges::max(data.groups) + std::size_t{1});
  for (const std::uint32_t group : data.groups) ++sizes[group];
  return 1 - static_cast<double>(std::ranges::count(sizes, 1U)) / static_cast<double>(data.rows());
}

}  // namespace

HeldoutErrors::HeldoutErrors(const Problem& problem, ConstView logits, std::size_t most)
    : share_of_copies(share_with_a_copy(problem.data)) {
  const Dataset& data = problem.data;
  const std::vector<Row> validated = validated_rows(problem.splits, {0, logits.rows});
  const auto weight_of = [&](Row row) { return data.weights.empty() ? 1 : data.weights[row]; };

  std::vector<Row> weighty;
  for (Row position = 0; position < validated.size(); ++position) {
    if (weight_of(validated[position]) > 0) weighty.push_back(position);
  }
  std::vector<Row> positions = sample_positions(weighty.size(), most);
  for (Row& position : positions) {
    position = weighty[position];
    rows.push_back(validated[position]);
    weights.push_back(weight_of(rows.back()));
  }
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  for (float& weight : weights) weight = static_cast<float>(weight / total * static_cast<double>(rows.size()));

  predictions = predicted_numbers(problem.schema, problem.head->predict(gather_rows(logits, positions)));
  errors = predictions;
  const std::vector<std::size_t> targets = numeric_targets(problem.schema);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    for (std::size_t j = 0; j < targets.size(); ++j)
      errors(i, j) = data.labels(rows[i], targets[j]) - predictions(i, j);
  }
  folds = folds_among(data, rows);
}

}  // namespace adanet::conformal
