// A gate shares each row out among small networks. A loss of its own keeps it from leaving any of them idle.

#include <adanet/plugin.h>

#include <cmath>

using namespace adanet;

struct ExpertOptions {
  std::size_t experts = 4;
  std::size_t width = 32;
  double balance = 0.1;
  double learning_rate = 0.003;
  Stopping stopping{.patience = 8, .check_every = 50};

  void declare(OptionList& options) {
    options.add("experts", experts, "How many there are.").between(2, 256);
    options.add("width", width, "Hidden units in each.").between(1, 4096);
    options.add("balance", balance, "The weight of the loss for using them unevenly.").at_least(0);
    options.add("learning_rate", learning_rate, "Adam's rate.").above(0);
    stopping.declare(options);
  }
};

class Experts final : public Builder {
 public:
  explicit Experts(const ExpertOptions& options) : options_(options) {}

  std::string name() const override { return "mixture_of_experts"; }
  Setting hparams() const override { return with_type("mixture_of_experts", to_setting(options_)); }

  Subnetwork build(BuildContext& context) const override {
    const std::size_t experts = options_.experts;
    const std::size_t width = options_.width;
    const std::size_t logits = context.logits_dimension();
    const Value x = context.dense_features();
    const Value gate = softmax(dense(x, experts, "gate"));

    // The experts are a stack of matrices, so one product serves them all.
    const Value hidden = reshape(relu(dense(x, experts * width, "hidden")), {experts, 1, width});
    const Value weights = normal_parameter(x.graph(), "weights", {{experts, width, logits}}, 1 / std::sqrt(width));
    const Value bias = filled_parameter(x.graph(), "bias", {{experts, logits}}, 0);
    const Value opinions = reshape(matmul(hidden, weights), {experts, logits}) + bias;
    const Value mixed = sum(opinions * reshape(gate, {experts, 1}), 1);
    return {.logits = mixed, .complexity = 1, .layers = {{"gate", gate}}};
  }

  TrainOpSpec train_op(TrainContext& context) const override {
    // How far the experts' shares of the batch are from even ones, as a Kullback-Leibler divergence.
    const Value shares = mean(context.subnetwork().layers.at("gate"), 0);
    const Value imbalance = sum(shares * logarithm(shares * static_cast<double>(options_.experts) + 1e-9), 0);
    return minimize(context, context.loss() + options_.balance * imbalance,
                    Adam{.learning_rate = options_.learning_rate}, {.stopping = options_.stopping});
  }

 private:
  ExpertOptions options_;
};

ADANET_PLUGIN(registry) {
  registry.add<Builder, Experts, ExpertOptions>("mixture_of_experts", "Small networks, and a gate that picks.");
}
