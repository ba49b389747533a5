#pragma once

#include <map>
#include <string>

#include "adanet/base/setting.h"
#include "adanet/graph/graph.h"

#pragma GCC visibility push(default)
namespace adanet {

/// What a builder makes.
struct Subnetwork {
  /// May stay unset in a model that has no layers.
  Value last_layer;
  Value logits;
  /// r in the ensemble's penalty (λ·r + β)·|w|.
  double complexity = 0;
  /// Anything that builders and generators of later iterations should know.
  Setting shared;
  /// Further layers that builders of later iterations may read, by name.
  std::map<std::string, Value> layers;
  /// Whether the logits are a correction to the previous ensemble's, as in the paper. The candidate is then trained,
  /// stopped and scored on the sum of the two.
  bool residual = false;
  /// For the candidate's report: the first fold's attributes, and the mean of each metric over the folds.
  Setting::Map attributes;
  std::map<std::string, double> metrics;
};

}  // namespace adanet
#pragma GCC visibility pop
