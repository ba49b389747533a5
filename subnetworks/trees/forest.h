#pragma once

#include <optional>
#include <string>

#include "adanet/options/option.h"
#include "subnetworks/builder.h"

namespace adanet {

/// The options that may stay unset have defaults that depend on the task.
struct ForestOptions {
  std::string name = "forest";
  /// Extra trees if true, and a random forest if false.
  bool random_thresholds = true;
  int leaves = 4096;
  std::optional<int> max_depth;
  std::optional<int> min_leaf_rows;
  std::optional<double> row_fraction;
  std::optional<double> split_column_fraction;
  int bins = 255;
  int one_hot_levels = 32;
  int generated_features = 0;
  Stopping stopping{.patience = 0, .default_steps = 100};

  void declare(OptionList& options);
  Problems check() const;
};

/// The mean of deep, independent trees: extra trees or a random forest. A step adds one tree.
class Forest final : public Builder {
 public:
  explicit Forest(ForestOptions options = {}) : options_(std::move(options)) {}

  std::string name() const override { return options_.name; }
  Subnetwork build(BuildContext& context) const override;
  TrainOpSpec train_op(TrainContext& context) const override;
  Setting hparams() const override;
  double job_bytes(const Problem& problem) const override;
  void check(const Problem& problem) const override;

 private:
  ForestOptions options_;
};

}  // namespace adanet
