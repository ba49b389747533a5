#include "subnetworks/generators/layerwise.h"

#include <cmath>

#include "adanet/graph/layers.h"
#include "adanet/graph/ops.h"
#include "subnetworks/monotone/obedience.h"
#include "subnetworks/networks/dnn.h"

namespace adanet {
namespace {

std::string layer_name(std::size_t depth) { return "hidden_" + std::to_string(depth); }

Value beside_frozen_layers(Value own, std::size_t depth, const BuildContext& context) {
  std::vector<Value> parts{own};
  for (const Member& member : context.previous_ensemble().members) {
    if (const Value frozen = context.frozen_layer(*member, layer_name(depth))) parts.push_back(frozen);
  }
  return parts.size() == 1 ? own : concat(parts);
}

/// A `Dnn` in all but its wiring.
class ConnectedDnn final : public Dnn {
 public:
  using Dnn::Dnn;

  Subnetwork build(BuildContext& context) const override {
    const bool scales = options().training.standardize;
    const bool corrects = !context.previous_ensemble().members.empty();
    const std::size_t depth = options().hidden.size();
    Subnetwork network{
        .complexity = std::sqrt(depth), .shared = Setting::Map{{"num_layers", depth}}, .residual = corrects};
    Value x = network_inputs(context, {.scaling = scales ? Scaling::standard : Scaling::none});
    for (std::size_t below = 0; below < depth; ++below) {
      const std::string name = layer_name(below + 1);
      x = relu(dense(beside_frozen_layers(x, below, context), static_cast<std::size_t>(options().hidden[below]), name));
      x = network.layers[name] = dropout(x, options().dropout);
    }
    network.last_layer = x;
    // A correction starts as none.
    network.logits = dense(x, context.logits_dimension(), "logits", {.zero = corrects});
    if (!corrects) network.logits = options().training.logits(context, network.logits);
    return network;
  }
};

}  // namespace

void Layerwise::check(const Problem& problem) const {
  if (has_monotone_columns(problem.schema))
    throw InputError("the layerwise generator cannot obey data.monotone; simple_dnn can");
  options_.check_first_network(problem);
}

Builders Layerwise::generate(const GeneratorContext& context) const {
  const std::size_t depth = options_.depth_after(context.previous_ensemble);
  return {std::make_shared<ConnectedDnn>(options_.network(depth)),
          std::make_shared<ConnectedDnn>(options_.network(depth + 1))};
}

}  // namespace adanet
