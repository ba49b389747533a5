#pragma once

#include "subnetworks/generators/simple_dnn.h"

namespace adanet {

/// The paper's search space. As in `SimpleDnn`, it proposes depths d and d + 1. But each layer also reads the frozen
/// members' layer below it, and the network is trained to correct the previous ensemble.
class Layerwise final : public Generator {
 public:
  explicit Layerwise(const SimpleDnnOptions& options) : options_(options) {}

  Builders generate(const GeneratorContext& context) const override;
  void check(const Problem& problem) const override;

 private:
  SimpleDnnOptions options_;
};

}  // namespace adanet
