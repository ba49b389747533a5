// The deep and cross network of Wang et al. (2021): each cross layer raises the degree of the interactions by one.

#include <adanet/plugin.h>

using namespace adanet;

struct CrossOptions {
  int cross_layers = 2;
  int rank = 16;
  int width = 64;
  double learning_rate = 0.003;
  Stopping stopping{.patience = 8, .check_every = 50};

  void declare(OptionList& options) {
    options.add("cross_layers", cross_layers, "The highest degree of interaction, less one.").between(1, 16);
    options.add("rank", rank, "Of each cross layer's weights.").between(1, 1024);
    options.add("width", width, "Units in each of the two deep layers.").between(1, 4096);
    options.add("learning_rate", learning_rate, "Adam's rate.").above(0);
    stopping.declare(options);
  }
};

class DeepCross final : public Builder {
 public:
  explicit DeepCross(const CrossOptions& options) : options_(options) {}

  std::string name() const override { return "deep_cross"; }
  Setting hparams() const override { return with_type("deep_cross", to_setting(options_)); }

  Subnetwork build(BuildContext& context) const override {
    // Products of outliers would swamp the rest.
    const Value inputs = minimum(maximum(context.dense_features(), -4), 4);
    Value crossed = inputs;
    for (int i = 0; i < options_.cross_layers; ++i) {
      const std::string path = "cross_" + std::to_string(i);
      const Shape shape{{inputs.width(), static_cast<std::size_t>(options_.rank)}};
      const Value narrow = matmul(crossed, normal_parameter(context.graph(), path + "/narrow", shape, 0.1));
      crossed = crossed + inputs * dense(narrow, inputs.width(), path);
    }
    const Value deep = relu(dense(relu(dense(inputs, options_.width, "deep_0")), options_.width, "deep_1"));
    const Value last = concat({crossed, deep});
    return {.last_layer = last, .logits = dense(last, context.logits_dimension(), "logits"), .complexity = 1.5};
  }

  TrainOpSpec train_op(TrainContext& context) const override {
    return minimize(context, context.loss(), Adam{.learning_rate = options_.learning_rate},
                    {.stopping = options_.stopping});
  }

 private:
  CrossOptions options_;
};

ADANET_PLUGIN(registry) {
  registry.add<Builder, DeepCross, CrossOptions>("deep_cross", "Explicit interactions beside a deep network.");
}
