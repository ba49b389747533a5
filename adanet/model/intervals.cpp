#include "adanet/model/intervals.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "adanet/graph/execution/predict.h"

namespace adanet {

std::size_t ErrorTable::band_of(float prediction) const {
  return static_cast<std::size_t>(std::ranges::lower_bound(edges, prediction) - edges.begin());
}

Bounds ErrorTable::quantiles(std::size_t band, double level) const {
  const auto next =
      static_cast<std::size_t>(std::lower_bound(levels.begin() + 1, levels.end() - 1, level) - levels.begin());
  const double along = std::min((level - levels[next - 1]) / (levels[next] - levels[next - 1]), 1.0);
  const auto between = [&](const Matrix& side) { return std::lerp(side(band, next - 1), side(band, next), along); };
  return {between(lower), between(upper)};
}

Bounds ErrorTable::bounds(const Target& target, float prediction, float spread, double level) const {
  const Bounds scaled = quantiles(band_of(prediction), level);
  // Many labels may equal a bound, as counts do, and rounding to float32 must not put them all outside it.
  const auto with_slack = [&](double reach) {
    return reach + 4 * std::numeric_limits<float>::epsilon() * (reach + std::abs(prediction));
  };
  Bounds bounds{prediction - with_slack(std::max(-scaled.lower * spread, 0.0)),
                prediction + with_slack(std::max(scaled.upper * spread, 0.0))};
  if (bounds.lower > 0 && bounds.lower < gap_above_zero) bounds.lower = 0;
  // The floor itself may be above 0, and new labels below it.
  if (stops_at_zero(target)) bounds.lower = std::max(bounds.lower, std::min(target.label_of(0), double{prediction}));
  return bounds;
}

Matrix SpreadModel::inputs(ConstView features, std::span<const Row> rows, ConstView numbers) const {
  Matrix picked(rows.size(), columns.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    std::ranges::transform(columns, picked.row(i).begin(), [&](std::size_t column) {
      return column < features.columns ? features(rows[i], column) : numbers(i, column - features.columns);
    });
  }
  return picked;
}

Matrix SpreadModel::predict(ConstView features, std::span<const Row> rows, ConstView numbers) const {
  return adanet::predict(graph, output, inputs(features, rows, numbers));
}

Matrix Intervals::spreads(ConstView features, ConstView numbers) const {
  if (!spread_model) return repeat_row(std::vector<float>(numbers.columns, 1), numbers.rows);
  return spread_model->predict(features, row_range(0, features.rows), numbers);
}

std::vector<std::size_t> numeric_targets(const Schema& schema) {
  std::vector<std::size_t> positions;
  for (std::size_t k = 0; k < schema.targets.size(); ++k) {
    if (schema.targets[k].task == Task::regression) positions.push_back(k);
  }
  return positions;
}

Matrix predicted_numbers(const Schema& schema, ConstView predictions) {
  Matrix numbers(predictions.rows, numeric_targets(schema).size());
  std::size_t from = 0;
  std::size_t to = 0;
  for (const Target& target : schema.targets) {
    if (target.task == Task::regression) {
      for (std::size_t row = 0; row < predictions.rows; ++row) numbers(row, to) = predictions(row, from);
      ++to;
    }
    from += target.prediction_width();
  }
  return numbers;
}

}  // namespace adanet
