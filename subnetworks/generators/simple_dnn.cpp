#include "subnetworks/generators/simple_dnn.h"

#include "adanet/options/declare.h"

namespace adanet {

void SimpleDnnOptions::declare(OptionList& options) {
  options.add("layer_size", layer_size, "The width of every hidden layer.").between(1, 16384);
  options.add("initial_num_layers", initial_num_layers, "The depth to start from. 0 is a linear model.")
      .between(0, 100);
  options.add("dropout", dropout, "The share of hidden units that each step drops.").at_least(0).below(1);
  training.declare(options);
}

Builders SimpleDnn::generate(const GeneratorContext& context) const {
  const auto& members = context.previous_ensemble.members;
  const auto depth = static_cast<std::size_t>(members.empty() ? options_.initial_num_layers
                                                              : members.back()->shared["num_layers"].integer());
  const auto network = [&](std::size_t layers) {
    return std::make_shared<Dnn>(DnnOptions{.name = layers == 0 ? "linear" : std::to_string(layers) + "_layer_dnn",
                                            .hidden = std::vector<int>(layers, options_.layer_size),
                                            .dropout = options_.dropout,
                                            .training = options_.training});
  };
  return {network(depth), network(depth + 1)};
}

}  // namespace adanet
