#include "estimator/assemble.h"

#include "adanet/graph/ops.h"
#include "adanet/graph/predict.h"
#include "estimator/describe.h"
#include "subnetworks/frozen_graph.h"

namespace adanet {
namespace {

Value mean_last_layer(std::span<const MemberValues> members) {
  std::vector<Value> layers;
  for (const MemberValues& member : members) layers.push_back(member.last_layer ? member.last_layer : member.logits);
  return weighted_sum(layers, std::vector<float>(layers.size(), 1 / static_cast<float>(layers.size())));
}

}  // namespace

Model assemble_model(const Problem& problem, const SearchState& state) {
  Model model{.schema = problem.schema, .graph = Graph("ensemble/"), .description = describe_model(problem, state)};
  Graph& graph = model.graph;
  const Value features = graph.input(features_input, Shape::rows_of(problem.schema.features.size()));
  const auto& [name, members, mixture] = state.best.ensemble;

  std::vector<MemberValues> values(members.size());
  for (std::size_t j = 0; j < members.size(); ++j) {
    if (!mixture.weights[j].is_zero()) values[j] = import_member(graph, *members[j]);
  }
  const Value logits = mix_values(values, mixture, features, problem.head->logits_dimension());
  Network ensemble{ensemble_network,
                   {{logits_output, logits.id()}, {predictions_output, problem.head->predictions(logits).id()}}};
  if (mixture.mean_last_layer) ensemble.outputs.emplace_back(last_layer_output, mean_last_layer(values).id());
  graph.add_network(ensemble);

  for (std::size_t j = 0; j < members.size(); ++j) {
    if (!values[j].logits) continue;
    Network network{members[j]->name, {{logits_output, values[j].logits.id()}}};
    if (values[j].last_layer) network.outputs.emplace_back(last_layer_output, values[j].last_layer.id());
    graph.add_network(network);
  }
  return model;
}

}  // namespace adanet
