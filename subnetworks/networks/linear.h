#pragma once

#include "subnetworks/networks/dnn.h"

namespace adanet {

struct LinearOptions {
  std::string name = "linear";
  NetworkTraining training{.optimizer = Adam{.learning_rate = 0.03, .schedule = {Schedule::Curve::cosine}}};

  void declare(OptionList& options);
};

/// A network with no hidden layer, of complexity 0.
class Linear final : public Dnn {
 public:
  explicit Linear(LinearOptions options);
  Setting hparams() const override;

 private:
  LinearOptions linear_options_;
};

}  // namespace adanet
