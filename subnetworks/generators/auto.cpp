#include "subnetworks/generators/auto.h"

#include "subnetworks/networks/dnn.h"

namespace adanet {

Builders Auto::generate(const GeneratorContext& context) const {
  if (context.iteration >= 3) return {};
  const int width = 64 << context.iteration;
  const auto network = [&](const std::string& name, double sigma) {
    return std::make_shared<Dnn>(DnnOptions{
        .name = name,
        .hidden = {width, width, width},
        .activation = Activation::silu,
        .dropout = 0.1,
        .initialization = Initialization::scaled,
        .input_scale = true,
        .inputs = {Scaling::robust, {.width = 3, .sigma = sigma}, {.width = 8}},
        .training = {.batch_size = context.data.training_rows < 2000 ? 64 : 256,
                     .optimizer = Adam{.learning_rate = 0.05, .beta2 = 0.95, .schedule = {Schedule::Curve::cosine}},
                     .stopping = {.patience = 50}}});
  };
  return {network("smooth_dnn", 0.1), network("detailed_dnn", 1)};
}

}  // namespace adanet
