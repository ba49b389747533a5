#include "estimator/compact/student_network.h"

#include <algorithm>
#include <cmath>

#include "adanet/graph/copier.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/options/declare.h"
#include "subnetworks/minimize.h"
#include "subnetworks/monotone/ordered_layers.h"
#include "subnetworks/networks/inputs.h"

namespace adanet::compaction {
namespace {

constexpr const char* input_scale = "input_scale";
constexpr std::size_t values_for_a_formula = 4;

struct Run {
  float value = 0;
  double length = 0;
};

/// The distinct values in a sample of a column, rising.
std::vector<Run> runs_of(ConstView rows, std::size_t column) {
  constexpr std::size_t sample_size = 16'384;
  // Between these bounds, the length of a piece and its inverse are both normal numbers.
  constexpr float shortest_piece = 1e-30F;
  constexpr float farthest = 1e30F;
  std::vector<float> sample;
  for (std::size_t row = 0; row < rows.rows; row += rows.rows / sample_size + 1) {
    if (std::abs(rows(row, column)) < farthest) sample.push_back(rows(row, column));
  }
  std::ranges::sort(sample);
  std::vector<Run> runs;
  for (const float value : sample) {
    if (runs.empty() || value - runs.back().value > shortest_piece) runs.push_back({value});
    ++runs.back().length;
  }
  return runs;
}

// Quantiles, but with a value counted by the root of how often it occurs. A column that is mostly zero then keeps most
// of its knots for the rest.
std::vector<float> knots_among(std::span<const Run> runs) {
  constexpr std::size_t most = 64;
  double left = 0;
  for (const Run& run : runs) left += std::sqrt(run.length);
  std::vector<float> knots;
  double left_at_next = left;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    left -= std::sqrt(runs[i].length);
    const std::size_t room = most - knots.size();
    if (runs.size() - i > room && (left > left_at_next || room == 1)) continue;
    knots.push_back(runs[i].value);
    left_at_next = left - left / static_cast<double>(std::max<std::size_t>(room - 1, 1));
  }
  return knots;
}

/// SiLU is a fifth of a narrow layer's time, and ReLU none. For classes it does as well.
Activation activation_for(int width, const Head& head) {
  return width <= 64 && !head.is_quadratic() ? Activation::relu : Activation::silu;
}

}  // namespace

Knots::Knots(const Schema& schema, ConstView rows) {
  constexpr std::size_t most_columns = 256;
  for (std::size_t column = 0; column < rows.columns; ++column) {
    const Feature& feature = schema.features[column];
    if (feature.type != ColumnType::numeric || feature.part == Part::term || schema.image) continue;
    const std::vector<Run> runs = runs_of(rows, column);
    if (runs.size() <= 2) continue;
    if (columns.size() == most_columns) {
      columns.clear();
      places.clear();
      return;
    }
    columns.push_back(static_cast<std::int32_t>(column));
    places.push_back(knots_among(runs));
  }
}

StudentFormulas::StudentFormulas(derived::Formulas chosen, ConstView rows) : formulas(std::move(chosen)) {
  Graph graph;
  const Value results = compute(graph.input(features_input, Shape::rows_of(rows.columns)));
  knots = Knots({.features = std::vector<Feature>(results.width())}, predict(graph, results.id(), rows));
}

Value StudentNetwork::inputs(const BuildContext& context) const {
  const CategoryEmbedding categories{.width = size_.for_a_category, .above_levels = size_.for_a_category};
  const Value plain = network_inputs(context, {.scaling = Scaling::clipped, .category_embedding = categories});
  if (size_.for_a_number == 0 || knots_.columns.empty()) return plain;
  const auto width = static_cast<std::size_t>(size_.for_a_number);
  const OrderedLayers layers(context.schema());
  const Learning learning{.rate_factor = 0.3F};
  std::vector parts{plain,
                    layers.embed(context.features(), knots_.columns, knots_.places, width, "numbers/table", learning)};
  if (size_.formulas) {
    const Value results = size_.formulas->compute(context.features());
    const Schema unordered{.features = std::vector<Feature>(results.width())};
    const Knots& knots = size_.formulas->knots;
    parts.push_back(OrderedLayers(unordered).embed(results, knots.columns, knots.places, values_for_a_formula,
                                                   "formulas/table", learning));
  }
  return concat(parts);
}

Subnetwork StudentNetwork::build(BuildContext& context) const {
  const OrderedLayers layers(context.schema());
  Value x = layers.scale(inputs(context), input_scale);
  std::size_t depth = 0;
  for (const int width : size_.hidden) {
    x = layers.hidden(x, static_cast<std::size_t>(width), "hidden_" + std::to_string(++depth), {Initialization::scaled},
                      activation_for(width, *context.problem().head));
  }
  DenseOptions output{Initialization::scaled};
  output.zero = true;
  output.bias = context.constant_logits();
  return {.logits = layers.logits(x, context.logits_dimension(), output), .complexity = std::sqrt(depth)};
}

TrainOpSpec StudentNetwork::train_op(TrainContext& context) const {
  // The more columns there are, the more of them are best ignored.
  const double decay = std::clamp(0.0003 * static_cast<double>(context.schema().features.size()), 0.004, 0.02);
  const AdamW optimizer{.learning_rate = 0.05,
                        .weight_decay = decay,
                        .beta2 = 0.99,
                        .schedule = {.curve = Schedule::Curve::linear, .warmup = 0.03}};
  return minimize(context, context.loss(), optimizer,
                  {.size = training_.shards * training_.shard_rows,
                   .stopping = {.max_steps = training_.steps},
                   .shard_rows = training_.shard_rows});
}

Setting StudentNetwork::hparams() const {
  return with_type("student_network",
                   Setting::Map{{"hidden", Setting::List(size_.hidden.begin(), size_.hidden.end())},
                                {"values_for_a_number", size_.for_a_number},
                                {"values_for_a_category", size_.for_a_category},
                                {"formulas", size_.formulas ? size_.formulas->knots.columns.size() : 0}});
}

FoldModel without_input_scale(const FoldModel& network) {
  const Graph& source = network.graph;
  const auto scales = [&](const Node& node) {
    return node.inputs.size() == 2 && source.node(node.inputs[1]).name.ends_with(input_scale);
  };
  const auto layer = std::ranges::find_if(
      source.nodes(), [&](const Node& node) { return !node.inputs.empty() && scales(source.node(node.inputs[0])); });
  const Node& scaled = source.node(layer->inputs[0]);
  const Floats& factors = *source.parameter(scaled.inputs[1]).values;
  const Node& weights = source.node(layer->inputs[1]);
  Floats values = *source.parameter(layer->inputs[1]).values;
  for (std::size_t i = 0; i < values.size(); ++i) values[i] *= factors[i / weights.shape.dimensions.back()];

  FoldModel folded;
  Copier copier(source, folded.graph);
  copier.replace(layer->inputs[0], copier.copy(scaled.inputs[0]));
  copier.replace(layer->inputs[1], folded.graph.parameter(weights.name, weights.shape, std::move(values)));
  folded.logits = copier.copy(network.logits).id();
  return folded;
}

void round_parameters(const Graph& graph) {
  constexpr int bits = 11;
  for (const auto& [path, parameter] : graph.parameters()) {
    Floats& values = *parameter.values;
    const float largest = std::abs(std::ranges::max(values, {}, [](float value) { return std::abs(value); }));
    if (!std::isnormal(largest)) continue;
    const double step = std::ldexp(1.0, std::ilogb(largest) + 1 - bits);
    // Adding zero turns −0 into 0, which is a whole number of steps.
    for (float& value : values) value = static_cast<float>(std::nearbyint(value / step) * step + 0.0);
  }
}

}  // namespace adanet::compaction
