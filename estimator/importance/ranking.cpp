#include "estimator/importance/ranking.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "adanet/base/parallel.h"
#include "heads/objective/metric_sample.h"

namespace adanet {

ShuffledLogits::ShuffledLogits(const Schema& schema, const Dataset& data)
    : schema_(schema), data_(data), spans_(column_spans(schema.features)), shuffled_(spans_.size()) {}

std::size_t ShuffledLogits::most_rows(std::size_t wanted) const {
  constexpr std::size_t most_logits = 30'000'000;
  constexpr std::size_t fewest_rows = 100;
  return std::min(wanted, std::max(most_logits / (spans_.size() * schema_.prediction_width()), fewest_rows));
}

void ShuffledLogits::add(std::span<const Row> rows, std::span<const Row> donors, const Predict& predict,
                         Deadline deadline) {
  const Matrix features = gather_rows(data_.features, rows);
  const Matrix intact = predict(features);
  std::vector<Matrix> shuffled(spans_.size());
  parallel_for(spans_.size(), [&](std::size_t column) {
    deadline.throw_if_passed();
    const auto [first, count] = spans_[column];
    Matrix changed = features;
    for (std::size_t i = 0; i < rows.size(); ++i)
      std::ranges::copy(data_.features.row(donors[i]).subspan(first, count), changed.row(i).subspan(first).begin());
    shuffled[column] = predict(changed);
  });
  rows_.insert(rows_.end(), rows.begin(), rows.end());
  intact_.append(intact);
  for (std::size_t column = 0; column < spans_.size(); ++column) shuffled_[column].append(shuffled[column]);
}

std::vector<ColumnImportance> ShuffledLogits::rank(const Objective& objective, const Decisions& decisions,
                                                   Deadline deadline) const {
  // The loss is a mean over rows, so it can be had for small parts, and many make its standard error exact.
  const std::size_t parts = objective.name() == average_loss_metric
                                ? std::clamp<std::size_t>(rows() / 16, MetricSample::usual_parts, 256)
                                : MetricSample::usual_parts;
  const MetricSample sample(objective, {data_, rows_, std::array{RowRange{0, rows()}}}, rows(), parts);
  const MetricSample::Entry intact = sample.score(intact_, decisions);
  std::vector<std::pair<ColumnImportance, std::size_t>> ranked(spans_.size());
  parallel_for(spans_.size(), [&](std::size_t column) {
    const double rise = sample.score(shuffled_[column], decisions).loss - intact.loss;
    ranked[column] = {{schema_.features[spans_[column].first].name, rise, std::numeric_limits<double>::quiet_NaN()},
                      column};
  });
  std::erase_if(ranked, [](const auto& each) { return std::isnan(each.first.rise); });
  std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.first.rise; });

  std::vector<ColumnImportance> columns(ranked.size());
  parallel_for(ranked.size(), [&](std::size_t i) {
    columns[i] = ranked[i].first;
    if (!objective.is_built_in() && deadline.passed()) return;
    columns[i].standard_error =
        sample.lead_by_parts(intact, sample.score(shuffled_[ranked[i].second], decisions)).standard_error;
  });
  return columns;
}

}  // namespace adanet
