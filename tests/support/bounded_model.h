#pragma once

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/ops.h"
#include "adanet/model/intervals.h"
#include "adanet/model/model.h"

namespace adanet::testing {

/// It predicts its column `mean`, and takes `spread` for the spread. At level 0.8, the scaled errors of predictions up
/// to 10 are from −1 to 2, and those of higher ones from −4 to 8.
inline Model bounded_model() {
  Model model{.schema = {.features = {{"mean"}, {"spread"}}, .targets = {{"y"}}}};
  const NodeId mean = select_columns(model.graph.input(features_input, Shape::rows_of(2)), {0}).id();
  model.graph.add_network({ensemble_network, {{logits_output, mean}, {predictions_output, mean}}});

  SpreadModel spreads{.columns = {1, 2}};
  spreads.output = select_columns(spreads.graph.input(features_input, Shape::rows_of(2)), {0}).id();
  const ErrorTable table{
      .levels = {0, 0.8, 0.9}, .edges = {10}, .lower = {{0.5, -1, -3}, {0, -4, -5}}, .upper = {{0.5, 2, 3}, {0, 8, 9}}};
  model.intervals = std::make_shared<const Intervals>(Intervals{spreads, {table}});
  return model;
}

}  // namespace adanet::testing
