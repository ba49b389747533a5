#include "subnetworks/networks/dnn.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "adanet/options/declare.h"
#include "subnetworks/minimize.h"

namespace adanet {

void NetworkTraining::declare(OptionList& options) {
  options.add("batch_size", batch_size, "Rows in a step.").between(1, 1 << 20);
  options.add("optimizer", optimizer, "How gradients update the parameters.");
  options.add("standardize", standardize, "False feeds numeric columns and a regression target in as they are.");
  options.add("averaging", averaging, "Keep a moving average of the parameters, over this share of the steps so far.")
      .between(0, 1);
  stopping.declare(options);
}

void DnnOptions::declare(OptionList& options) {
  options.add("name", name, "This candidate's name.");
  options.add("hidden", hidden, "The widths of the hidden layers.").between(1, 16384);
  options.add("activation", activation, "What follows each hidden layer.");
  options.add("dropout", dropout, "The share of hidden units that each step drops.").at_least(0).below(1);
  options.add("dropout_fades", dropout_fades, "Lower the dropout to zero over the second half of training.");
  options.add("initialization", initialization,
              "`scaled` divides each layer by the root of its inputs and starts the output at zero. It wants Adam at "
              "a rate near 0.05.");
  options.add("input_scale", input_scale, "Learn a factor for each input, at 6 times the rate.");
  options.add(
      "scaling", inputs.scaling,
      "How numbers are scaled. `standard` uses a winsorised mean and deviation and bends outliers to within 30, "
      "`clipped` to within 3, `robust` does that by the median and quartiles, and `quantile` maps ranks to a bell "
      "curve.");
  options.add("numeric_embedding", inputs.numeric_embedding, "Learned features of each numeric column.");
  options.add("category_embedding", inputs.category_embedding, "Learned vectors in place of one-hot categories.");
  training.declare(options);
}

Dnn::Dnn(DnnOptions options) : options_(std::move(options)) {
  if (!options_.training.standardize) options_.inputs.scaling = Scaling::none;
}

Subnetwork Dnn::build(BuildContext& context) const {
  Value x = network_inputs(context, options_.inputs);
  if (options_.input_scale) {
    x = x * context.graph().parameter("input_scale", {{x.width()}}, Floats(x.width(), 1), {.rate_factor = 6});
  }
  std::size_t depth = 0;
  for (const int width : options_.hidden) {
    x = dense(x, static_cast<std::size_t>(width), "hidden_" + std::to_string(++depth), {options_.initialization});
    x = dropout(activate(x, options_.activation), options_.dropout, options_.dropout_fades);
  }
  DenseOptions output{options_.initialization};
  if (options_.initialization == Initialization::scaled) {
    output.zero = true;
    if (options_.training.standardize) output.bias = context.constant_logits();
  }
  const Value logits = dense(x, context.logits_dimension(), "logits", output);
  return {.last_layer = x,
          .logits = options_.training.standardize ? logits : context.head().logits_from_unscaled(logits),
          .complexity = std::sqrt(depth),
          .shared = Setting::Map{{"num_layers", depth}}};
}

TrainOpSpec Dnn::train_op(TrainContext& context) const {
  const NetworkTraining& training = options_.training;
  const Value loss = context.loss();
  return minimize(context, training.standardize ? loss : loss * static_cast<float>(context.head().loss_scale()),
                  training.optimizer,
                  {static_cast<std::size_t>(training.batch_size), training.stopping, training.averaging});
}

Setting Dnn::hparams() const { return with_type("dnn", to_setting(options_)); }

std::size_t Dnn::job_bytes(const Problem& problem) const {
  auto [width, parameters] = input_size(problem.schema, options_.inputs);
  std::size_t units = width;
  for (const int hidden : options_.hidden) {
    parameters += std::exchange(width, hidden) * static_cast<std::size_t>(hidden);
    units += width;
  }
  parameters += width * problem.head->logits_dimension();
  const std::size_t rows = std::min(static_cast<std::size_t>(options_.training.batch_size), problem.data.rows());
  // A parameter has a gradient in each shard, two moments, an average, a saved copy and a value in every fold. A unit
  // has up to eight buffers.
  const std::size_t copies = 5 + problem.splits.folds.size() + std::min<std::size_t>(rows / 512, 16);
  return (copies * parameters + 8 * rows * units + problem.data.rows()) * sizeof(float);
}

}  // namespace adanet
