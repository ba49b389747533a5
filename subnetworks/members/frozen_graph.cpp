#include "subnetworks/members/frozen_graph.h"

#include "adanet/graph/op_table.h"
#include "adanet/graph/ops.h"

namespace adanet {
namespace {

Value constant_like(Value beside, const Shape& shape, const std::vector<double>& values) {
  return constant(beside.graph(), shape, std::vector<float>(values.begin(), values.end()));
}

Value shaped_contribution(const MemberValues& member, const Weight& weight) {
  const Shape row{{weight.columns}};
  if (weight.form == Weight::Form::vector) return member.logits * constant_like(member.logits, row, weight.values);
  const Value layer = member.last_layer ? member.last_layer : member.logits;
  return affine(layer, constant_like(layer, {{layer.width(), weight.columns}}, weight.values),
                constant_like(layer, row, std::vector<double>(weight.columns)));
}

// As a sum of two rising terms, which a check of monotone columns can follow.
Value tempered(Value logits, Tempering tempering) {
  const Value bounded = tempering.classes_compete ? maximum(logits, max(logits, -1, true) - tempering.limit)
                                                  : minimum(maximum(logits, -tempering.limit), tempering.limit);
  return weighted_sum({bounded, logits}, {1 - Tempering::slope, Tempering::slope});
}

}  // namespace

MemberValues import_fold(Graph& graph, const FoldModel& fold) {
  return {graph.import(fold.graph, fold.logits),
          fold.last_layer ? graph.import(fold.graph, *fold.last_layer) : Value()};
}

MemberValues import_member(Graph& graph, const FrozenSubnetwork& member) {
  const std::span<const FoldModel> models = member.final_models();
  if (models.size() == 1) return import_fold(graph, models.front());
  std::vector<Value> logits;
  std::vector<Value> last_layers;
  for (const FoldModel& fold : models) {
    const MemberValues values = import_fold(graph, fold);
    logits.push_back(values.logits);
    if (values.last_layer) last_layers.push_back(values.last_layer);
  }
  return {weighted_sum(logits, std::vector<float>(logits.size(), 1 / static_cast<float>(logits.size()))),
          last_layers.empty() ? Value() : concat(last_layers)};
}

Value mix_values(std::span<const MemberValues> members, const Mixture& mixture, Value features, std::size_t logits) {
  std::vector<Value> terms;
  std::vector<float> factors;
  for (std::size_t j = 0; j < members.size(); ++j) {
    const Weight& weight = mixture.weights[j];
    if (weight.is_zero()) continue;
    const bool is_scalar = weight.form == Weight::Form::scalar;
    terms.push_back(is_scalar ? members[j].logits : shaped_contribution(members[j], weight));
    factors.push_back(is_scalar ? static_cast<float>(weight.values.front()) : 1);
  }
  if (!mixture.bias.empty() || terms.empty()) {
    std::vector<double> bias = mixture.bias;
    bias.resize(logits);
    terms.push_back(for_each_row(constant_like(features, {{logits}}, bias), features));
    factors.push_back(1);
  }
  const Value sum = weighted_sum(terms, factors);
  return mixture.tempering ? tempered(sum, *mixture.tempering) : sum;
}

FoldModel freeze_graph(const Subnetwork& subnetwork) {
  FoldModel model;
  // The first import leaves out the ops that act only in training, and the second what only those read.
  Graph predicting;
  const auto keep = [&](Value value) {
    return model.graph.import(predicting, predicting.import(value.graph(), value.id()).id()).id();
  };
  model.logits = keep(subnetwork.logits);
  if (subnetwork.last_layer) model.last_layer = keep(subnetwork.last_layer);
  for (const auto& [name, layer] : subnetwork.layers) model.layers[name] = keep(layer);
  for (const Node& node : model.graph.nodes()) {
    if (node.op && !OpTable::built_in().contains(node.op->type())) {
      throw GraphError("a model file cannot hold the op '" + std::string(node.op->type()) + "'; compose built-in ops");
    }
  }
  return model;
}

}  // namespace adanet
