#pragma once

#include "adanet/base/setting.h"
#include "adanet/data/schema.h"
#include "adanet/graph/graph.h"

namespace adanet {

/// The network that makes a model's predictions, and its outputs. Each member also has a network, with its logits.
inline constexpr const char* ensemble_network = "ensemble";
inline constexpr const char* logits_output = "logits";
inline constexpr const char* predictions_output = "predictions";
/// A member that has a last hidden layer offers it too, with its folds side by side.
inline constexpr const char* last_layer_output = "last_layer";

/// All that predicting needs. It holds no times, paths or thread counts, so equal searches give equal files.
struct Model {
  Schema schema;
  Graph graph;
  /// The members, their weights and how they were chosen, for people to read.
  Setting description;

  // For rows encoded by the schema.
  Matrix logits(ConstView features) const;
  /// For each target in turn: the probability of each class, or the predicted number less the target's offset.
  Matrix predictions(ConstView features) const;
};

}  // namespace adanet
