#include "subnetworks/networks/tabm.h"

#include <cmath>

#include "adanet/base/error.h"
#include "adanet/options/declare.h"
#include "subnetworks/limits.h"
#include "subnetworks/networks/binned_target.h"

namespace adanet {
namespace {

constexpr const char* output_weights = "output/weights";
constexpr const char* output_bias = "output/bias";
/// Beside the squared error of a standardised target.
constexpr float share_of_cross_entropy = 0.3F;

std::optional<BinnedTarget> binned_target(const BuildContext& context, const TabmOptions& options) {
  return options.target_bins ? BinnedTarget::of(context, *options.target_bins) : std::nullopt;
}

/// [N, inputs] to [N, members, inputs]. The factors start as random signs, which is what sets the members apart.
Value for_each_member(Value x, std::size_t members) {
  Graph& graph = x.graph();
  Random random = graph.random_for("factors");
  Floats signs(members * x.width());
  for (float& sign : signs) sign = random.below(2) == 0 ? -1 : 1;
  const Value factors = graph.parameter("factors", {{members * x.width()}}, std::move(signs), {.decays = false});
  return reshape(concat(std::vector(members, x)) * factors, {members, x.width()});
}

void add_output_layers(Graph& graph, const Shape& shape, std::span<const float> start) {
  const std::size_t members = shape.dimensions[0];
  const auto rate = static_cast<float>(1 / std::sqrt(shape.dimensions[1]));
  graph.parameter(output_weights, shape, Floats(shape.size()), {.rate_factor = rate});
  const Matrix bias = repeat_row(start, members);
  graph.parameter(output_bias, {{members, start.size()}}, Floats(bias.flat().begin(), bias.flat().end()),
                  {.rate_factor = 0.1F, .decays = false});
}

/// [N, members, outputs]. One product with a block-diagonal matrix is faster than a thin one for each member.
Value outputs_of_members(Value last_layer) {
  Graph& graph = last_layer.graph();
  const Value weights = graph.find(output_weights);
  const std::vector<std::size_t> sizes = weights.shape().dimensions;
  const auto [members, width, outputs] = std::tuple(sizes[0], sizes[1], sizes[2]);
  Matrix blocks(members * width, members * outputs);
  for (std::size_t unit = 0; unit < blocks.rows(); ++unit)
    std::ranges::fill(blocks.row(unit).subspan(unit / width * outputs, outputs), 1.F);
  const Value repeated = concat(std::vector(members, reshape(weights, {blocks.rows(), outputs})));
  const Value diagonal = repeated * constant(graph, repeated.shape(), blocks.flat());
  return reshape(affine(last_layer, diagonal, reshape(graph.find(output_bias), {members * outputs})),
                 {members, outputs});
}

/// The mean of `outputs_of_members`, in one layer.
Value mean_output(Value last_layer) {
  const Value weights = last_layer.graph().find(output_weights);
  const auto members = static_cast<double>(weights.shape().dimensions[0]);
  return affine(last_layer, reshape(weights / members, {last_layer.width(), weights.last_dimension()}),
                mean(last_layer.graph().find(output_bias), 0));
}

NetworkSize size_of(const TabmOptions& options, const Problem& problem) {
  NetworkSize size = input_size(problem.schema, options.inputs);
  const std::size_t outputs = std::max<std::size_t>(problem.head->logits_dimension(), options.target_bins.value_or(0));
  size.add_dense_layers(options.hidden, outputs * options.members * options.members);
  size.units *= options.members;
  return size;
}

}  // namespace

void TabmOptions::declare(OptionList& options) {
  options.add("name", name, "This candidate's name.");
  options.add("members", members, "The networks in the ensemble. Each costs as much time as a `dnn`.").between(1, 64);
  options.add("hidden", hidden, "The widths of the hidden layers, which the members share.").between(1, most_units);
  options.add("activation", activation, "What follows each hidden layer.");
  options.add("dropout", dropout, "The share of hidden units that each step drops.").at_least(0).below(1);
  options
      .add("target_bins", target_bins,
           "Predict a number as the mean of a distribution over this many of its quantiles. It applies to one target "
           "under squared error.")
      .between(2, 256);
  inputs.declare(options);
  training.declare(options);
}

Problems TabmOptions::check() const {
  if (!training.standardize) return {"`standardize` must be true"};
  return check_depth("hidden", hidden, most_hidden_layers, "layers");
}

Subnetwork Tabm::build(BuildContext& context) const {
  const auto members = static_cast<std::size_t>(options_.members);
  Value x = for_each_member(network_inputs(context, options_.inputs), members);
  std::size_t depth = 0;
  for (const int width : options_.hidden) {
    x = project(x, static_cast<std::size_t>(width), "hidden_" + std::to_string(++depth), {Initialization::scaled});
    x = dropout(activate(x, options_.activation), options_.dropout);
  }
  const std::optional<BinnedTarget> binned = binned_target(context, options_);
  const std::vector<float>& start = binned ? binned->constant_scores() : context.constant_logits();
  add_output_layers(context.graph(), {{members, x.last_dimension(), start.size()}}, start);
  const Value last_layer = reshape(x, {x.width()});
  return {.last_layer = last_layer,
          .logits = binned ? binned->logits(mean_output(last_layer)) : mean_output(last_layer),
          .complexity = std::sqrt(depth)};
}

TrainOpSpec Tabm::train_op(TrainContext& context) const {
  const Value outputs = outputs_of_members(context.subnetwork().last_layer);
  const std::optional<BinnedTarget> binned = binned_target(context, options_);
  const Value logits = binned ? binned->logits(outputs) : outputs;
  std::vector<Value> losses;
  for (int member = 0; member < options_.members; ++member) {
    const Value own = reshape(slice(logits, 1, member, member + 1), {context.logits_dimension()});
    losses.push_back(TrainContext(context, {.logits = own}).loss());
  }
  std::vector<float> shares(losses.size(), 1 / static_cast<float>(losses.size()));
  if (binned) {
    losses.push_back(binned->loss(context, outputs));
    shares.push_back(share_of_cross_entropy);
  }
  return options_.training.train_op(context, weighted_sum(losses, shares));
}

Setting Tabm::hparams() const { return with_type("tabm", to_setting(options_)); }

void Tabm::check(const Problem& problem) const { size_of(options_, problem).require_within_limit(name()); }

double Tabm::job_bytes(const Problem& problem) const {
  return options_.training.job_bytes(problem, size_of(options_, problem));
}

}  // namespace adanet
