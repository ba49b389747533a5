#include "estimator/report/findings/effects.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "adanet/base/parallel.h"
#include "adanet/data/split/sample_positions.h"
#include "estimator/report/findings/diagnose.h"

namespace adanet::reporting {
namespace {

constexpr std::size_t most_columns = 9;
constexpr std::size_t most_levels = 8;
/// A rarer level, like the highest number, may be one person's.
constexpr std::size_t fewest_rows_of_a_level = 5;
constexpr std::size_t rows_for_values = 5'000;
constexpr std::size_t rows_in_effects_batch = 16;
constexpr std::size_t enough_rows_for_effects = 512;

/// The values of one feature to try.
struct Sweep {
  std::size_t feature = 0;
  std::vector<float> values;
};

std::vector<float> common_levels(std::span<const float> codes) {
  std::map<float, std::size_t> counts;
  for (const float code : codes) ++counts[code];
  std::vector<float> levels;  // The schema has the most frequent first.
  for (const auto& [code, count] : counts) {
    if (code > 0 && count >= fewest_rows_of_a_level && levels.size() < most_levels) levels.push_back(code);
  }
  return levels;
}

// Quantiles of the rows, and of the distinct values too, since most rows may share one.
std::vector<float> spread_of(std::vector<float> values) {
  constexpr int steps = 9;
  constexpr double tail = 0.025;
  std::erase_if(values, [](float value) { return std::isnan(value); });
  std::ranges::sort(values);
  if (values.size() < 2 * fewest_rows_of_a_level) return {};
  values = {values.begin() + fewest_rows_of_a_level - 1, values.end() - (fewest_rows_of_a_level - 1)};
  std::vector<float> chosen;
  for (int pass = 0; pass < 2; ++pass) {
    for (int step = 0; step <= steps; ++step) {
      const double share = std::lerp(tail, 1 - tail, static_cast<double>(step) / steps);
      chosen.push_back(values[static_cast<std::size_t>(std::lround(share * static_cast<double>(values.size() - 1)))]);
    }
    values.erase(std::ranges::unique(values).begin(), values.end());
  }
  std::ranges::sort(chosen);
  const float finest = (chosen.back() - chosen.front()) / 200;
  chosen.erase(std::ranges::unique(chosen, [&](float a, float b) { return b - a <= finest; }).begin(), chosen.end());
  return chosen;
}

// A date's first feature is its days, so its curve is the trend, with months and weekdays as they were.
std::vector<Sweep> sweeps_for(const Problem& problem, std::span<const ColumnImportance> ranked) {
  const std::vector<Feature>& features = problem.schema.features;
  const std::vector<Row> rows = sample_positions(problem.data.rows(), rows_for_values);
  std::vector<Sweep> sweeps;
  for (const ColumnImportance& column : ranked) {
    if (sweeps.size() == most_columns || !(column.rise > ranked.front().rise / 1000)) break;
    const auto feature = std::ranges::find(features, column.name, &Feature::name);
    if (feature->part != Part::whole && feature->part != Part::days && feature->part != Part::clock) continue;
    const auto index = static_cast<std::size_t>(feature - features.begin());
    std::vector<float> values(rows.size());
    std::ranges::transform(rows, values.begin(), [&](Row row) { return problem.data.features(row, index); });
    values = feature->type == ColumnType::categorical ? common_levels(values) : spread_of(std::move(values));
    if (values.size() > 1) sweeps.push_back({index, std::move(values)});
  }
  return sweeps;
}

/// The positive class, the most frequent of many, or a number's one column.
std::vector<std::size_t> columns_to_show(const Problem& problem) {
  const Target& target = problem.schema.targets.front();
  if (target.classes.size() <= 2) return {target.prediction_width() - 1};
  std::vector<std::size_t> counts(target.classes.size());
  for (std::size_t row = 0; row < problem.data.rows(); ++row)
    ++counts[static_cast<std::size_t>(problem.data.labels(row, 0))];
  std::vector<std::size_t> order(counts.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t k) { return counts[k]; });
  order.resize(std::min(order.size(), most_charted_classes));
  return order;
}

/// For each of the sweep's values, the weighted sum of the batch's predictions.
Matrix sum_predictions(const Problem& problem, const Sweep& sweep, const FoldEnsembles::Batch& batch) {
  const Matrix own = gather_rows(problem.data.features, batch.rows);
  Matrix features;
  for (std::size_t i = 0; i < sweep.values.size(); ++i) features.append(own);
  for (std::size_t i = 0; i < features.rows(); ++i) features(i, sweep.feature) = sweep.values[i / own.rows()];
  const Matrix predictions = problem.head->predict(batch.predict(features));
  Matrix sums(sweep.values.size(), problem.schema.targets.front().prediction_width());
  for (std::size_t i = 0; i < features.rows(); ++i) {
    const float weight = problem.data.weights.empty() ? 1 : problem.data.weights[batch.rows[i % own.rows()]];
    for (std::size_t k = 0; k < sums.columns(); ++k) sums(i / own.rows(), k) += weight * predictions(i, k);
  }
  return sums;
}

double place_on_axis(const Feature& feature, float value) {
  const double number = value * feature.magnitude + feature.offset;
  if (feature.part == Part::days) return 1970 + number / 365.2425;
  return feature.part == Part::clock ? number / 3600 : number;
}

Effects::Column describe(const Problem& problem, const Sweep& sweep, std::span<const std::size_t> shown, ConstView sums,
                         double weight) {
  const Feature& feature = problem.schema.features[sweep.feature];
  const Target& target = problem.schema.targets.front();
  Effects::Column column{
      .name = feature.name, .unit = feature.notation.unit, .curves = std::vector<Points>(shown.size())};
  if (feature.part != Part::whole) column.unit = feature.part == Part::days ? "year" : "hour";
  for (std::size_t i = 0; i < sweep.values.size(); ++i) {
    if (feature.type == ColumnType::categorical)
      column.levels.push_back(feature.levels.at(static_cast<std::size_t>(sweep.values[i]) - 1));
    for (std::size_t curve = 0; curve < shown.size(); ++curve)
      column.curves[curve].add(place_on_axis(feature, sweep.values[i]),
                               target.number_of(sums(i, shown[curve]) / weight));
  }
  return column;
}

}  // namespace

Effects measure_effects(const Problem& problem, FoldEnsembles& folds, std::span<const ColumnImportance> ranked,
                        Deadline deadline) {
  const std::vector<Sweep> sweeps = sweeps_for(problem, ranked);
  std::vector<Matrix> sums(sweeps.size());
  Effects effects;
  double weight = 0;
  const auto add = [&](const FoldEnsembles::Batch& batch) {
    parallel_for(sweeps.size(), [&](std::size_t i) {
      Matrix more = sum_predictions(problem, sweeps[i], batch);
      if (effects.rows > 0) std::ranges::transform(more.flat(), sums[i].flat(), more.flat().begin(), std::plus());
      sums[i] = std::move(more);
    });
    for (const Row row : batch.rows) weight += problem.data.weights.empty() ? 1 : problem.data.weights[row];
    effects.rows += batch.rows.size();
  };
  try {
    // The first batch costs about what one of importance did, and without it the report would have no curves.
    folds.for_each_batch(rows_in_effects_batch, enough_rows_for_effects, {}, [&](const FoldEnsembles::Batch& batch) {
      if (effects.rows > 0) deadline.throw_if_passed();
      add(batch);
    });
    effects.is_complete = true;
  } catch (const OutOfTime&) {
    effects.is_complete = false;
  }
  const std::vector<std::size_t> shown = columns_to_show(problem);
  const Target& target = problem.schema.targets.front();
  for (std::size_t curve = 0; curve < shown.size() && !target.classes.empty(); ++curve)
    effects.classes.push_back(target.classes[shown[curve]]);
  for (std::size_t i = 0; i < sweeps.size(); ++i)
    effects.columns.push_back(describe(problem, sweeps[i], shown, sums[i], weight));
  return effects;
}

}  // namespace adanet::reporting
