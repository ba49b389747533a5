#pragma once

#include <string>
#include "adanet/options/declare.h"
#include "ensemble/ensembler.h"

namespace adanet {

struct MeanOptions {
  std::string name = "mean";
  bool mean_last_layer = false;

  void declare(OptionList& options);
};

/// Averages the logits of all members, earlier ones included.
class Mean final : public Ensembler {
 public:
  explicit Mean(MeanOptions options) : options_(std::move(options)) {}

  std::string name() const override { return options_.name; }
  Mixture fit(const MixingTask& task) const override;
  bool needs_last_layer() const override { return options_.mean_last_layer; }

 private:
  MeanOptions options_;
};

}  // namespace adanet
