#include "subnetworks/networks/dnn.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "adanet/base/error.h"
#include "adanet/options/declare.h"
#include "subnetworks/limits.h"
#include "subnetworks/monotone/ordered_layers.h"

namespace adanet {

namespace {

NetworkSize size_of(const DnnOptions& options, const Problem& problem) {
  NetworkSize size = input_size(problem.schema, options.inputs);
  size.add_dense_layers(options.hidden, problem.head->logits_dimension());
  return size;
}

}  // namespace

void DnnOptions::declare(OptionList& options) {
  options.add("name", name, "This candidate's name.");
  options.add("hidden", hidden, "The widths of the hidden layers.").between(1, most_units);
  options.add("activation", activation, "What follows each hidden layer.");
  options.add("dropout", dropout, "The share of hidden units that each step drops.").at_least(0).below(1);
  options.add("dropout_fades", dropout_fades, "Lower the dropout to zero over the second half of training.");
  options.add("initialization", initialization,
              "`scaled` divides each layer by the root of its inputs and starts the output at zero. It wants Adam at "
              "a rate near 0.05.");
  options.add("input_scale", input_scale, "Learn a factor for each input, at 6 times the rate.");
  inputs.declare(options);
  training.declare(options);
}

Problems DnnOptions::check() const {
  const Problems problems = check_depth("hidden", hidden, most_hidden_layers, "layers");
  NetworkSize smallest{.width = 1};
  smallest.add_dense_layers(hidden, 1);
  return problems.empty() ? smallest.check() : problems;
}

Dnn::Dnn(DnnOptions options) : options_(std::move(options)) {
  if (!options_.training.standardize) options_.inputs.scaling = Scaling::none;
}

Subnetwork Dnn::build(BuildContext& context) const {
  const OrderedLayers layers(context.schema());
  Value x = network_inputs(context, options_.inputs);
  if (options_.input_scale) x = layers.scale(x, "input_scale");
  std::size_t depth = 0;
  for (const int width : options_.hidden) {
    x = layers.hidden(x, static_cast<std::size_t>(width), "hidden_" + std::to_string(++depth),
                      {options_.initialization}, options_.activation);
    x = dropout(x, options_.dropout, options_.dropout_fades);
  }
  DenseOptions output{options_.initialization};
  if (options_.initialization == Initialization::scaled) {
    output.zero = true;
    if (options_.training.standardize) output.bias = context.constant_logits();
  }
  const Value logits = layers.logits(x, context.logits_dimension(), output);
  return {.last_layer = x,
          .logits = options_.training.logits(context, logits),
          .complexity = std::sqrt(depth),
          .shared = Setting::Map{{"num_layers", depth}}};
}

Setting Dnn::hparams() const { return with_type("dnn", to_setting(options_)); }

void Dnn::check(const Problem& problem) const {
  // A generator's networks have been through no spec.
  if (const Problems problems = options_.check(); !problems.empty()) throw InputError(name() + ": " + problems.front());
  size_of(options_, problem).require_within_limit(name());
}

double Dnn::job_bytes(const Problem& problem) const {
  return options_.training.job_bytes(problem, size_of(options_, problem));
}

}  // namespace adanet
