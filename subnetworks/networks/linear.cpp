#include "subnetworks/networks/linear.h"

#include "adanet/options/declare.h"

namespace adanet {

void LinearOptions::declare(OptionList& options) {
  options.add("name", name, "This candidate's name.");
  training.declare(options);
}

Linear::Linear(LinearOptions options)
    : Dnn({.name = options.name, .hidden = {}, .training = options.training}), linear_options_(std::move(options)) {}

Setting Linear::hparams() const { return with_type("linear", to_setting(linear_options_)); }

}  // namespace adanet
