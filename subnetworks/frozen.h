#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "adanet/graph/graph.h"
#include "adanet/options/setting.h"

namespace adanet {

/// One fold's trained model, cut down to what predicting needs.
struct FoldModel {
  Graph graph;
  NodeId logits = 0;
};

/// A trained candidate. It predicts the mean of its folds' logits.
struct FrozenSubnetwork {
  /// "t<iteration>_<builder name>".
  std::string name;
  std::string builder_name;
  std::size_t iteration = 0;
  double complexity = 0;
  Setting shared;
  std::vector<FoldModel> folds;
  /// For each of the splits' scored rows, the logits of the fold that held it out. Mixing needs nothing else.
  Matrix outputs;
};

using Member = std::shared_ptr<const FrozenSubnetwork>;

/// logits = bias + Σ weights[j] · logits of member j
struct Mixture {
  std::vector<double> weights;
  /// One for each logit, or empty.
  std::vector<double> bias;
};

struct FrozenEnsemble {
  /// "t<iteration>_<candidate>_<ensembler>".
  std::string name;
  /// Oldest first. A member of weight zero stays listed, but is not saved in the model.
  std::vector<Member> members;
  Mixture mixture;

  std::optional<double> weight_of(const std::string& member_name) const {
    for (std::size_t j = 0; j < members.size(); ++j) {
      if (members[j]->name == member_name) return mixture.weights[j];
    }
    return std::nullopt;
  }
};

}  // namespace adanet
