#include <adanet/plugin.h>

#include <cmath>

namespace {

using namespace adanet;

struct GatedOptions {
  int width = 64;
  double learning_rate = 0.01;

  void declare(OptionList& options) {
    options.add("width", width, "Units in the gated layer.").between(1, 4096);
    options.add("learning_rate", learning_rate, "Adam's rate.").above(0);
  }
};

/// One hidden layer, in which a sigmoid gate scales each unit.
class Gated final : public Builder {
 public:
  explicit Gated(const GatedOptions& options) : options_(options) {}

  std::string name() const override { return "gated_" + std::to_string(options_.width); }
  Setting hparams() const override { return with_type("gated", to_setting(options_)); }

  Subnetwork build(BuildContext& context) const override {
    const Value x = context.dense_features();
    const Value hidden = dense(x, options_.width, "value") * sigmoid(dense(x, options_.width, "gate"));
    return {.last_layer = hidden, .logits = dense(hidden, context.logits_dimension(), "logits"), .complexity = 1};
  }

  TrainOpSpec train_op(TrainContext& context) const override {
    return minimize(context, context.loss(), Adam{.learning_rate = options_.learning_rate});
  }

 private:
  GatedOptions options_;
};

struct WithinOptions {
  double tolerance = 1;

  void declare(OptionList& options) { options.add("tolerance", tolerance, "In the target's units.").at_least(0); }
};

/// The share of a regression's predictions that come close enough to the label.
class Within final : public MetricFunction {
 public:
  explicit Within(const WithinOptions& options) : tolerance_(options.tolerance) {}

  std::unique_ptr<Metric> start(const Schema& schema) const override {
    if (schema.targets.front().task != Task::regression) throw InputError("`within` needs a numeric target");
    return mean_over_rows("within", Direction::higher,
                          [tolerance = tolerance_](const Examples& batch, std::size_t row) {
                            return std::abs(batch.predictions(row, 0) - batch.labels(row, 0)) <= tolerance ? 1.0 : 0.0;
                          });
  }

 private:
  double tolerance_;
};

}  // namespace

ADANET_PLUGIN(registry) {
  registry.add<Builder, Gated, GatedOptions>("gated", "A network with one gated layer.");
  registry.add<MetricFunction, Within, WithinOptions>("within", "The share of predictions within a tolerance.");
}
