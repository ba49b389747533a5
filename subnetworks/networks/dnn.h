#pragma once

#include "adanet/graph/layers.h"
#include "subnetworks/networks/inputs.h"
#include "subnetworks/networks/training.h"

namespace adanet {

struct DnnOptions {
  std::string name = "dnn";
  std::vector<int> hidden{128, 128};
  Activation activation = Activation::relu;
  double dropout = 0;
  bool dropout_fades = false;
  Initialization initialization = Initialization::glorot;
  bool input_scale = false;
  InputOptions inputs;
  NetworkTraining training;

  void declare(OptionList& options);
  Problems check() const;
};

/// A fully connected network, of complexity √depth. It shares its depth as `num_layers`.
class Dnn : public Builder {
 public:
  explicit Dnn(DnnOptions options);

  std::string name() const override { return options_.name; }
  Subnetwork build(BuildContext& context) const override;
  TrainOpSpec train_op(TrainContext& context) const override { return options_.training.train_op(context); }
  Setting hparams() const override;
  void check(const Problem& problem) const override;
  double job_bytes(const Problem& problem) const override;

 protected:
  const DnnOptions& options() const { return options_; }

 private:
  DnnOptions options_;
};

}  // namespace adanet
