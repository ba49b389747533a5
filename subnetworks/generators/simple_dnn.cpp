#include "subnetworks/generators/simple_dnn.h"

#include "adanet/options/declare.h"
#include "subnetworks/limits.h"

namespace adanet {

void SimpleDnnOptions::declare(OptionList& options) {
  options.add("layer_size", layer_size, "The width of every hidden layer.").between(1, most_units);
  options.add("initial_num_layers", initial_num_layers, "The depth to start from. 0 is a linear model.")
      .between(0, 100);
  options.add("dropout", dropout, "The share of hidden units that each step drops.").at_least(0).below(1);
  training.declare(options);
}

Problems SimpleDnnOptions::check() const { return network(static_cast<std::size_t>(initial_num_layers)).check(); }

void SimpleDnnOptions::check_first_network(const Problem& problem) const {
  Dnn(network(static_cast<std::size_t>(initial_num_layers))).check(problem);
}

std::size_t SimpleDnnOptions::depth_after(const FrozenEnsemble& previous) const {
  return static_cast<std::size_t>(previous.members.empty() ? initial_num_layers
                                                           : previous.members.back()->shared["num_layers"].integer());
}

DnnOptions SimpleDnnOptions::network(std::size_t depth) const {
  return {.name = depth == 0 ? "linear" : std::to_string(depth) + "_layer_dnn",
          .hidden = std::vector<int>(depth, layer_size),
          .dropout = dropout,
          .training = training};
}

Builders SimpleDnn::generate(const GeneratorContext& context) const {
  const std::size_t depth = options_.depth_after(context.previous_ensemble);
  return {std::make_shared<Dnn>(options_.network(depth)), std::make_shared<Dnn>(options_.network(depth + 1))};
}

}  // namespace adanet
