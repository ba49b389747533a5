#include "subnetworks/monotone/ordered_layers.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "adanet/graph/ops/features/interpolation.h"
#include "subnetworks/monotone/obedience.h"
#include "subnetworks/monotone/restraints.h"

namespace adanet {
namespace {

constexpr float unlimited = std::numeric_limits<float>::infinity();
constexpr Drift rising{.up = true};

View values_at(Graph& graph, const std::string& path) {
  const Parameter& parameter = graph.parameter(graph.find(path).id());
  return {parameter.values->data(), parameter.shape.dimensions[0], parameter.shape.dimensions[1]};
}

/// Free units come first, and then rising and falling ones in turn.
Drifts hidden_units(std::size_t width, std::span<const Drift> inputs) {
  const std::size_t free = std::ranges::all_of(inputs, &Drift::moves) ? 0 : width / 2;
  Drifts units(width);
  for (std::size_t i = free; i < width; ++i) units[i] = (i - free) % 2 == 0 ? rising : rising.reversed();
  return units;
}

/// Gives a dense layer's weights the signs that take its inputs' drifts to its units', now and after every step.
void fix_signs(Graph& graph, const std::string& path, std::span<const Drift> inputs, std::span<const Drift> units) {
  const View weights = values_at(graph, path);
  // Weights that all push one way add up, where others would mostly cancel.
  const auto moving = static_cast<float>(std::ranges::count_if(inputs, &Drift::moves));
  const float shrink = 1 / std::sqrt(moving);
  Floats lowest(weights.size(), -unlimited);
  Floats highest(weights.size(), unlimited);
  for (std::size_t i = 0; i < weights.size(); ++i) {
    const Drift input = inputs[i / units.size()];
    const Drift unit = units[i % units.size()];
    if (!input.moves()) continue;
    if (input != unit) highest[i] = 0;
    if (input.reversed() != unit) lowest[i] = 0;
    const float size = shrink * std::abs(weights.data[i]);
    weights.data[i] = std::clamp(input == unit ? size : -size, lowest[i], highest[i]);
  }
  keep_between(graph, path, std::move(lowest), std::move(highest));
}

/// Each column climbs by 1 over its own part of the rows.
void start_as_ramps(View stretch) {
  for (std::size_t row = 0; row < stretch.rows; ++row) {
    const float place = static_cast<float>(row * stretch.columns) / static_cast<float>(stretch.rows - 1);
    for (std::size_t i = 0; i < stretch.columns; ++i)
      stretch(row, i) = std::clamp(place - static_cast<float>(i), 0.F, 1.F) - 0.5F;
  }
}

}  // namespace

Value OrderedLayers::embed(Value features, const std::vector<std::int32_t>& columns,
                           const std::vector<std::vector<float>>& knots, std::size_t width, const std::string& path,
                           Learning learning) const {
  Graph& graph = features.graph();
  std::vector<RowRange> stretches;
  std::size_t rows = 0;
  for (std::size_t i = 0; i < columns.size(); rows += knots[i++].size()) {
    if (schema_.features[columns[i]].monotone) stretches.push_back({rows, knots[i].size()});
  }
  const Value table = normal_parameter(graph, path, {{rows, width}}, 0.01, learning);
  for (const auto [first, count] : stretches) start_as_ramps(values_at(graph, path).slice(first, count));
  keep_rising(graph, path, stretches);
  return interpolated_embedding(select_columns(features, columns), table, knots);
}

Value OrderedLayers::scale(Value x, const std::string& path) const {
  const Value factors = x.graph().parameter(path, {{x.width()}}, Floats(x.width(), 1), {.rate_factor = 6});
  if (has_monotone_columns(schema_)) {
    Floats lowest;
    for (const Drift input : drifts(x)) lowest.push_back(input.moves() ? 0 : -unlimited);
    keep_between(x.graph(), path, std::move(lowest), Floats(x.width(), unlimited));
  }
  return x * factors;
}

Value OrderedLayers::hidden(Value x, std::size_t width, const std::string& path, const DenseOptions& options,
                            Activation activation) const {
  const Value sums = dense(x, width, path, options);
  if (!has_monotone_columns(schema_)) return activate(sums, activation);
  const Drifts inputs = drifts(x);
  fix_signs(x.graph(), path + "/weights", inputs, hidden_units(width, inputs));
  return activate(sums, only_rises(activation) ? activation : Activation::relu);
}

Value OrderedLayers::logits(Value x, std::size_t width, const DenseOptions& options) const {
  const Value sums = dense(x, width, "logits", options);
  if (has_monotone_columns(schema_)) fix_signs(x.graph(), "logits/weights", drifts(x), Drifts(width, rising));
  return sums;
}

}  // namespace adanet
