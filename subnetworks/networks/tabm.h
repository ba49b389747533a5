#pragma once

#include "adanet/graph/layers.h"
#include "subnetworks/networks/inputs.h"
#include "subnetworks/networks/training.h"

namespace adanet {

struct TabmOptions {
  std::string name = "tabm";
  int members = 8;
  std::vector<int> hidden{128, 128};
  Activation activation = Activation::silu;
  double dropout = 0.1;
  std::optional<int> target_bins;
  InputOptions inputs{
      .scaling = Scaling::quantile, .numeric_embedding = {.width = 3}, .category_embedding = {.width = 8}};
  NetworkTraining training{.optimizer = AdamW{.learning_rate = 0.05, .weight_decay = 0.05}, .averaging = 0.15};

  void declare(OptionList& options);
  Problems check() const;
};

/// An ensemble of networks that share their hidden layers, after TabM-mini (Gorishniy, Kotelnikov and Babenko, 2025).
/// Each member has its own factor on every input, its own output layer and its own loss. Their mean is what predicts,
/// and so what stops the training.
class Tabm final : public Builder {
 public:
  explicit Tabm(TabmOptions options) : options_(std::move(options)) {}

  std::string name() const override { return options_.name; }
  Subnetwork build(BuildContext& context) const override;
  TrainOpSpec train_op(TrainContext& context) const override;
  Setting hparams() const override;
  void check(const Problem& problem) const override;
  double job_bytes(const Problem& problem) const override;

 private:
  TabmOptions options_;
};

}  // namespace adanet
