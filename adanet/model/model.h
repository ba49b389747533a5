#pragma once

#include <memory>

#include "adanet/base/setting.h"
#include "adanet/data/schema.h"
#include "adanet/graph/graph.h"

#pragma GCC visibility push(default)
namespace adanet {

/// The network that makes a model's predictions, and its outputs. Each member also has a network, with its logits.
inline constexpr const char* ensemble_network = "ensemble";
inline constexpr const char* logits_output = "logits";
inline constexpr const char* predictions_output = "predictions";
/// A member that has a last hidden layer offers it too, with its folds side by side.
inline constexpr const char* last_layer_output = "last_layer";

/// A member that has weight. The graph has a network of its name.
struct MemberInfo {
  std::string name;
  double weight = 0;
  double complexity = 0;
  /// How many models it is the mean of.
  std::size_t folds = 1;
  /// Whether it came from another model or file, whose rows the sketch lacks.
  bool has_outside_rows = false;
};

struct Intervals;

/// All that predicting needs. It holds no times, paths or thread counts, so equal searches give equal files.
struct Model {
  Schema schema;
  Graph graph;
  /// The members, their scores and how they were chosen, for people to read. Predicting and searching never do.
  /// A host language may note under `labels` how its caller had typed the labels.
  Setting description;
  std::vector<MemberInfo> members;
  /// Hashes of a sample of its training rows, by which a later search can tell whether it has seen the held-out ones.
  std::string training_row_sketch;
  /// What bounds its predicted numbers. Null if it predicts none, or had no held-out errors to go by.
  std::shared_ptr<const Intervals> intervals;
};

}  // namespace adanet
#pragma GCC visibility pop
