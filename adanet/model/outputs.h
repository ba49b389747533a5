#pragma once

// Choosing what a model outputs: the ensemble's predictions or one member's, and what else beside them.

#include <string>
#include <vector>

#include "adanet/graph/timing/estimate.h"
#include "adanet/model/model.h"

namespace adanet {

struct OutputChoice {
  /// Predict with this member alone, at weight 1 and without the ensemble's bias or intervals. Empty for the ensemble.
  std::string member;
  /// `logits` or `last_layer`: each member that has it gives an extra output, "<member>/<that name>".
  std::vector<std::string> extras;
};

/// A model that holds only what these outputs need. Throws an InputError for a name that the model lacks.
Model choose_outputs(const Model& model, const OutputChoice& choice);

/// What predicting and exporting take from a model.
struct ServedOutputs {
  explicit ServedOutputs(const Model& model);

  /// The predictions, then the extras.
  std::vector<NodeId> nodes;
  std::vector<std::pair<std::string, NodeId>> extras;
};

/// Whether the served outputs depend on each of the schema's features.
std::vector<bool> features_read(const Model& model);

/// The time that a row takes on one thread, from its cells to these outputs, as estimated from the model's ops.
Microseconds estimate_time(const Model& model, Pace pace = Pace::of_this_machine());

/// A name for each number of the extra outputs: "<member>/logits_0" and so on.
std::vector<std::string> extra_columns(const Model& model);

}  // namespace adanet
