#pragma once

#include "adanet/options/option.h"
#include "subnetworks/builder.h"
#include "subnetworks/networks/inputs.h"

namespace adanet {

struct AdditiveOptions {
  std::string name = "additive";
  int waves = 6;
  Scaling scaling = Scaling::quantile;
  double pooling = 2;
  Stopping stopping{.default_steps = 20};

  void declare(OptionList& options);
};

/// A sum of one smooth curve for each number and one value for each level, of complexity 0. With no waves it is a
/// linear model. How much each column is regularised is learned from the training rows.
class Additive final : public Builder {
 public:
  explicit Additive(AdditiveOptions options) : options_(std::move(options)) {}

  std::string name() const override { return options_.name; }
  Subnetwork build(BuildContext& context) const override;
  TrainOpSpec train_op(TrainContext& context) const override;
  Setting hparams() const override;
  double job_bytes(const Problem& problem) const override;

 private:
  AdditiveOptions options_;
};

}  // namespace adanet
