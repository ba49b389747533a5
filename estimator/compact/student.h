#pragma once

#include "adanet/model/model.h"
#include "subnetworks/frozen.h"

namespace adanet::compaction {

/// A network, trees, or a network and trees that correct it. Its logits are the sum of its parts'.
struct Student {
  struct Part {
    std::string name;
    FoldModel model;
    Setting hparams;
    double complexity = 0;
    std::int64_t steps = 0;
  };

  std::vector<Part> parts;
  /// Its logits if it has no parts.
  std::vector<float> constant;

  /// With the teacher's ops for predictions, so that any head is served alike. It has the teacher's features, but not
  /// the rest of its schema, and lists only its members.
  Model as_model(const Model& teacher) const;
};

}  // namespace adanet::compaction
