#include "adanet/model/stored_intervals.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/op.h"
#include "adanet/model/format/stored_graph.h"
#include "model.pb.h"

namespace adanet {
namespace {

bool are_finite(const std::ranges::range auto& values) {
  return std::ranges::all_of(values, [](double value) { return std::isfinite(value); });
}

bool rise_strictly(const std::ranges::range auto& values) {
  return are_finite(values) && std::ranges::adjacent_find(values, std::greater_equal()) == values.end();
}

Matrix load_quantiles(const google::protobuf::RepeatedField<float>& values, const ErrorTable& table) {
  const ConstView view{values.data(), table.edges.size() + 1, table.levels.size()};
  require(std::cmp_equal(values.size(), view.size()) && are_finite(values),
          "the intervals lack a number for a band or a level");
  return Matrix(view);
}

ErrorTable load_error_table(const stored::ErrorTable& message) {
  ErrorTable table{{message.levels().begin(), message.levels().end()},
                   {message.edges().begin(), message.edges().end()}};
  require(
      table.levels.size() > 1 && table.levels.front() == 0 && table.levels.back() < 1 && rise_strictly(table.levels),
      "the intervals' levels do not rise from 0 to under 1");
  require(rise_strictly(table.edges), "the intervals' bands are out of order");
  table.lower = load_quantiles(message.lower(), table);
  table.upper = load_quantiles(message.upper(), table);
  table.never_negative = message.never_negative();
  table.gap_above_zero = message.gap_above_zero();
  require(std::isfinite(table.gap_above_zero) && table.gap_above_zero >= 0, "the intervals' gap above zero is no size");
  for (std::size_t band = 0; band < table.lower.rows(); ++band) {
    require(
        std::ranges::is_sorted(table.lower.row(band), std::greater()) && std::ranges::is_sorted(table.upper.row(band)),
        "the intervals do not widen as the level rises");
  }
  return table;
}

SpreadModel load_spread_model(const stored::SpreadModel& message, std::size_t features, std::size_t targets) {
  SpreadModel model{
      {message.columns().begin(), message.columns().end()}, load_graph(message.graph()), message.output()};
  require(std::ranges::all_of(model.columns, [&](std::size_t column) { return column < features + targets; }),
          "the intervals read a column that the model lacks");
  require(model.output < model.graph.nodes().size() && model.graph.node(model.output).shape == Shape::rows_of(targets),
          "the intervals' spreads do not suit the targets");
  for (const Node& node : model.graph.nodes()) {
    require(node.kind != Node::Kind::input ||
                (node.name == features_input && node.shape == Shape::rows_of(model.columns.size())),
            "an input of the intervals does not match their columns");
  }
  return model;
}

}  // namespace

void store_intervals(const Intervals& intervals, stored::Intervals& message) {
  if (const auto& model = intervals.spread_model) {
    stored::SpreadModel& kept = *message.mutable_spread_model();
    kept.mutable_columns()->Add(model->columns.begin(), model->columns.end());
    store_graph(model->graph, *kept.mutable_graph());
    kept.set_output(model->output);
  }
  for (const ErrorTable& table : intervals.tables) {
    stored::ErrorTable& kept = *message.add_tables();
    kept.mutable_levels()->Add(table.levels.begin(), table.levels.end());
    kept.mutable_edges()->Add(table.edges.begin(), table.edges.end());
    kept.mutable_lower()->Add(table.lower.flat().begin(), table.lower.flat().end());
    kept.mutable_upper()->Add(table.upper.flat().begin(), table.upper.flat().end());
    kept.set_gap_above_zero(table.gap_above_zero);
    kept.set_never_negative(table.never_negative);
  }
}

Intervals load_intervals(const stored::Intervals& message, const Schema& schema) {
  Intervals intervals;
  for (const stored::ErrorTable& table : message.tables()) intervals.tables.push_back(load_error_table(table));
  const std::size_t targets = numeric_targets(schema).size();
  require(targets > 0 && intervals.tables.size() == targets, "the intervals do not suit the targets");
  if (message.has_spread_model())
    intervals.spread_model = load_spread_model(message.spread_model(), schema.features.size(), targets);
  return intervals;
}

}  // namespace adanet
