#pragma once

#include "adanet/graph/layers.h"
#include "adanet/optimizers/optimizer.h"
#include "subnetworks/networks/inputs.h"

namespace adanet {

/// How any of the built-in networks trains.
struct NetworkTraining {
  int batch_size = 128;
  Optimizer optimizer = Adam{};
  bool standardize = true;
  Stopping stopping;
  double averaging = 0;

  void declare(OptionList& options);
};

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
};

/// A fully connected network, of complexity √depth. It shares its depth as `num_layers`.
class Dnn : public Builder {
 public:
  explicit Dnn(DnnOptions options);

  std::string name() const override { return options_.name; }
  Subnetwork build(BuildContext& context) const override;
  TrainOpSpec train_op(TrainContext& context) const override;
  Setting hparams() const override;
  std::size_t job_bytes(const Problem& problem) const override;

 private:
  DnnOptions options_;
};

}  // namespace adanet
