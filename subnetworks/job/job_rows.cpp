#include "subnetworks/job/job_rows.h"

#include <algorithm>
#include <stdexcept>

#include "adanet/data/split/row_sampler.h"
#include "adanet/data/split/subset.h"

namespace adanet {
namespace {

Problem training_on(std::vector<Row> rows, const Problem& problem, std::size_t fold) {
  return problem.for_job(problem.schema, with_features(problem.data, problem.data.features.alias()), fold,
                         {std::move(rows), problem.splits.folds[fold].heldout});
}

// A sample has too few rows of each of so many levels. Rows with times do not all come first, and a sampled row must
// not learn from its own group.
std::vector<Row> rows_to_describe_levels(const Problem& problem, std::span<const Row> training,
                                         std::span<const Row> sample) {
  constexpr std::size_t rows_for_a_level = 100;
  const Dataset& data = problem.data;
  const auto has_many_levels = [&](const Feature& feature) {
    return rows_for_a_level * feature.levels.size() > sample.size();
  };
  if (!data.times.empty() || std::ranges::none_of(problem.schema.features, has_many_levels)) return {};
  const auto unit_of = [&](Row row) { return data.groups.empty() ? row : data.groups[row]; };
  std::vector<bool> is_sampled(data.groups.empty() ? data.rows() : std::ranges::max(data.groups) + std::size_t{1});
  for (const Row row : sample) is_sampled[unit_of(row)] = true;
  std::vector<Row> others;
  std::ranges::copy_if(training, back_inserter(others), [&](Row row) { return !is_sampled[unit_of(row)]; });
  return others;
}

}  // namespace

Problem with_training_rows(Dataset rows, const Problem& problem, std::size_t fold) {
  const Dataset& data = problem.data;
  if (rows.rows() == 0 || rows.features.columns() != data.features.columns() ||
      rows.labels.columns() != data.labels.columns() || rows.labels.rows() != rows.rows()) {
    throw std::invalid_argument("its own training rows are empty, or lack the problem's columns");
  }
  const std::vector<Row>& heldout = problem.splits.folds[fold].heldout;
  Fold own = fold_in_order(rows.rows(), heldout.size());
  if (!data.weights.empty()) rows.weights.resize(rows.rows(), 1);
  for (const Row row : heldout) {
    if (!rows.weights.empty()) rows.weights.push_back(data.weights.empty() ? 1 : data.weights[row]);
    if (!rows.groups.empty()) rows.groups.push_back(data.groups.at(row));
    if (!rows.times.empty()) rows.times.push_back(data.times.at(row));
  }
  rows.features.append(gather_rows(data.features, heldout));
  rows.labels.append(gather_rows(data.labels, heldout));
  return problem.for_job(problem.schema, std::move(rows), fold, std::move(own));
}

Problem with_sample(const Problem& problem, std::size_t fold, std::size_t rows, Random random) {
  const Dataset& data = problem.data;
  const bool has_classes = problem.schema.targets.front().task != Task::regression;
  RowSampler sampler(rows, random);
  for (const Row row : problem.splits.folds[fold].training) {
    sampler.add({row, has_classes ? static_cast<std::uint32_t>(data.labels(row, 0)) : 0,
                 data.groups.empty() ? std::nullopt : std::optional<std::uint64_t>(data.groups[row]),
                 data.times.empty() ? std::nullopt : std::optional<double>(data.times[row])});
  }
  const auto [ids, weights] = sampler.take();
  Problem sample = training_on({ids.begin(), ids.end()}, problem, fold);
  if (!weights.empty()) sample.data.weights.resize(data.rows(), 1);
  for (std::size_t i = 0; i < weights.size(); ++i) sample.data.weights[ids[i]] *= weights[i];
  sample.unsampled_rows =
      rows_to_describe_levels(problem, problem.splits.folds[fold].training, sample.splits.folds[fold].training);
  return sample;
}

Problem with_any_rows(const Problem& problem, std::size_t rows) {
  return training_on(std::vector<Row>(rows), problem, problem.splits.folds.size() - 1);
}

}  // namespace adanet
