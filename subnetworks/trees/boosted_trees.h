#pragma once

#include <optional>
#include <string>

#include "adanet/options/option.h"
#include "subnetworks/builder.h"

namespace adanet {

struct BoostedTreesOptions {
  std::string name = "boosted_trees";
  double learning_rate = 0.05;
  int leaves = 31;
  std::optional<int> max_depth;
  int min_leaf_rows = 20;
  double min_leaf_hessian = 1e-3;
  double l1 = 0;
  double l2 = 0;
  std::optional<double> max_leaf_step;
  double row_fraction = 1;
  double column_fraction = 1;
  double split_column_fraction = 1;
  bool random_thresholds = false;
  int bins = 255;
  int one_hot_levels = 32;
  int generated_features = 0;
  Stopping stopping{.patience = 50, .default_steps = 5000};

  void declare(OptionList& options);
  Problems check() const;
};

/// Gradient-boosted trees, grown leaf by leaf. A step adds one tree, whose leaves hold a value for each logit.
class BoostedTrees final : public Builder {
 public:
  explicit BoostedTrees(BoostedTreesOptions options = {}) : options_(std::move(options)) {}

  std::string name() const override { return options_.name; }
  Subnetwork build(BuildContext& context) const override;
  TrainOpSpec train_op(TrainContext& context) const override;
  Setting hparams() const override;
  double job_bytes(const Problem& problem) const override;
  void check(const Problem& problem) const override;

 private:
  BoostedTreesOptions options_;
};

}  // namespace adanet
