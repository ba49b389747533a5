#include "estimator/report/findings/diagnose.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "adanet/base/parallel.h"
#include "adanet/predict/decoder.h"
#include "heads/metrics/auc.h"

namespace adanet::reporting {
namespace {

/// One target's part of the examples.
struct Outcomes {
  const Examples& examples;
  const Decoder& decoder;
  std::size_t index = 0;
  const Target& target = decoder.schema().targets[index];

  std::size_t rows() const { return examples.labels.rows; }
  double weight(std::size_t row) const { return examples.weight(row); }
  double label(std::size_t row) const { return examples.labels(row, index); }
  std::size_t actual_class(std::size_t row) const { return static_cast<std::size_t>(label(row)); }
  std::span<const float> outputs(std::size_t row) const {
    return decoder.outputs_of(examples.predictions.row(row), index);
  }
  std::size_t predicted_class(std::size_t row) const {
    return static_cast<std::size_t>(examples.decisions(row, index));
  }
  double predicted_number(std::size_t row) const { return decoder.number_of(examples.predictions.row(row), index); }
};

/// The probability that was given to something, and the row's weight under whether it came true.
struct Forecast {
  float probability = 0;
  float hit = 0;
  float miss = 0;
};

/// Surest first. `class_of` says which class is forecast in a row.
std::vector<Forecast> forecasts_of(const Outcomes& outcomes, const auto& class_of) {
  std::vector<Forecast> forecasts;
  for (std::size_t row = 0; row < outcomes.rows(); ++row) {
    const std::size_t forecast = class_of(row);
    const float probability = outcomes.outputs(row)[forecast];
    const float weight = outcomes.examples.weight(row);
    const float hit = outcomes.actual_class(row) == forecast ? weight : 0;
    if (weight > 0 && !std::isnan(probability)) forecasts.push_back({probability, hit, weight - hit});
  }
  std::ranges::sort(forecasts, std::greater(), &Forecast::probability);
  return forecasts;
}

bool ends_tie(std::span<const Forecast> forecasts, std::size_t i) {
  return i + 1 == forecasts.size() || forecasts[i + 1].probability != forecasts[i].probability;
}

void trace_roc(std::span<const Forecast> forecasts, ClassFindings& found) {
  double all_hits = 0;
  double all_misses = 0;
  for (const Forecast& forecast : forecasts) {
    all_hits += forecast.hit;
    all_misses += forecast.miss;
  }
  if (all_hits == 0 || all_misses == 0) return;

  constexpr double shortest_segment = 0.015;
  RankingMetrics ranking;
  for (const auto& [probability, hit, miss] : forecasts) ranking.add(probability, hit > 0, hit + miss);
  found.auc = find_score(ranking.result(), "auc").value;
  found.roc.add(0, 0);
  double hits = 0;
  double misses = 0;
  for (std::size_t i = 0; i < forecasts.size(); ++i) {
    hits += forecasts[i].hit;
    misses += forecasts[i].miss;
    if (!ends_tie(forecasts, i)) continue;
    const double x = misses / all_misses;
    const double y = hits / all_hits;
    const double length = x - found.roc.x.back() + y - found.roc.y.back();
    if (length >= shortest_segment || i + 1 == forecasts.size()) found.roc.add(x, y);
  }
}

// Bins hold equal numbers of rows, so that a rare class's small probabilities are spread over all of them.
Points calibration_of(std::span<const Forecast> forecasts) {
  const std::size_t bins = std::clamp<std::size_t>(forecasts.size() / 30, 1, 12);
  Points points;
  double weight = 0;
  double expected = 0;
  double hits = 0;
  std::size_t first = 0;
  for (std::size_t i = 0; i < forecasts.size(); ++i) {
    const auto& [probability, hit, miss] = forecasts[i];
    weight += hit + miss;
    expected += (hit + miss) * probability;
    hits += hit;
    const std::size_t left = forecasts.size() - i - 1;
    const std::size_t size = forecasts.size() / bins;
    if (left > 0 && (i + 1 - first < size || left < size / 2 || !ends_tie(forecasts, i))) continue;
    points.add(expected / weight, hits / weight);
    weight = expected = hits = 0;
    first = i + 1;
  }
  return points;
}

/// The classes in the order in which they are shown.
std::vector<std::size_t> order_classes(const Outcomes& outcomes) {
  std::vector<std::size_t> order(outcomes.target.classes.size());
  std::iota(order.begin(), order.end(), 0);
  if (order.size() == 2) return order;
  std::vector<double> counts(order.size());
  for (std::size_t row = 0; row < outcomes.rows(); ++row) counts[outcomes.actual_class(row)] += outcomes.weight(row);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return counts[index]; });
  return order;
}

void count_confusions(const Outcomes& outcomes, std::span<const std::size_t> order, TargetFindings& found) {
  std::vector<std::size_t> place(order.size());
  for (std::size_t i = 0; i < order.size(); ++i) place[order[i]] = i;
  std::map<std::pair<std::size_t, std::size_t>, double> cells;
  for (std::size_t row = 0; row < outcomes.rows(); ++row) {
    cells[{place[outcomes.actual_class(row)], place[outcomes.predicted_class(row)]}] += outcomes.weight(row);
  }
  for (const auto& [cell, count] : cells) {
    const auto [actual, predicted] = cell;
    found.classes[actual].actual += count;
    found.classes[predicted].predicted += count;
    if (actual == predicted) found.classes[actual].correct = count;
    if (count > 0) found.confusions.push_back({actual, predicted, count});
  }
  std::ranges::stable_sort(found.confusions, std::greater(), &Confusion::count);
  constexpr std::size_t most_other_cells = 200;
  std::size_t others = 0;
  std::vector<Confusion> kept;
  for (const Confusion& cell : found.confusions) {
    if (std::max(cell.actual, cell.predicted) < most_matrix_classes || ++others <= most_other_cells)
      kept.push_back(cell);
  }
  found.confusions = std::move(kept);
}

void diagnose_classes(const Outcomes& outcomes, TargetFindings& found) {
  const std::vector<std::size_t> order = order_classes(outcomes);
  for (const std::size_t index : order) found.classes.push_back({outcomes.target.classes[index]});
  count_confusions(outcomes, order, found);
  const bool is_binary = order.size() == 2;
  for (std::size_t i = is_binary ? 1 : 0; i < std::min(order.size(), most_charted_classes); ++i) {
    const auto forecasts = forecasts_of(outcomes, [&](std::size_t /*row*/) { return order[i]; });
    trace_roc(forecasts, found.classes[i]);
    if (is_binary) found.calibration = calibration_of(forecasts);
  }
  if (is_binary) return;
  found.calibration =
      calibration_of(forecasts_of(outcomes, [&](std::size_t row) { return likeliest_class(outcomes.outputs(row)); }));
}

void diagnose_number(const Outcomes& outcomes, TargetFindings& found) {
  Points fit;
  double weight = 0;
  double squares = 0;
  double sizes = 0;
  const auto residual = [&](std::size_t row) {
    return (outcomes.label(row) - outcomes.outputs(row)[0]) * outcomes.target.magnitude;
  };
  for (std::size_t row = 0; row < outcomes.rows(); ++row) {
    if (outcomes.weight(row) == 0) continue;
    fit.add(outcomes.predicted_number(row), outcomes.target.number_of(outcomes.label(row)));
    weight += outcomes.weight(row);
    squares += outcomes.weight(row) * residual(row) * residual(row);
    sizes += outcomes.weight(row) * std::abs(residual(row));
  }
  found.fit = fit.thinned(600);
  found.rmse = std::sqrt(squares / weight);
  found.mae = sizes / weight;
  if (!std::isnormal(found.mae)) return;

  // Out to five mean errors, which a few wild rows cannot stretch as they would the range. The end bins take the rest.
  constexpr int bins_each_side = 15;
  const double width = found.mae / 3;
  for (int bin = -bins_each_side; bin <= bins_each_side; ++bin) found.residual_shares.add(bin * width, 0);
  for (std::size_t row = 0; row < outcomes.rows(); ++row) {
    if (outcomes.weight(row) == 0) continue;
    const double bin = std::clamp<double>(std::round(residual(row) / width), -bins_each_side, bins_each_side);
    found.residual_shares.y[static_cast<std::size_t>(bin + bins_each_side)] += outcomes.weight(row) / weight;
  }
}

void drop_charts(TargetFindings& found) {
  for (ClassFindings& of_class : found.classes) of_class.roc = {};
  found.confusions = {};
  found.calibration = found.fit = found.residual_shares = {};
}

}  // namespace

std::vector<TargetFindings> diagnose(const Schema& schema, const Examples& examples) {
  const Decoder decoder(schema);
  std::vector<TargetFindings> found(schema.targets.size());
  parallel_for(found.size(), [&](std::size_t k) {
    const Outcomes outcomes{examples, decoder, k};
    found[k].name = schema.output_name(k);
    outcomes.target.classes.empty() ? diagnose_number(outcomes, found[k]) : diagnose_classes(outcomes, found[k]);
    if (k >= most_charted_targets) drop_charts(found[k]);
  });
  return found;
}

}  // namespace adanet::reporting
