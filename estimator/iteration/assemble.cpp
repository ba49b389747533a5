#include "estimator/iteration/assemble.h"

#include <algorithm>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/ops.h"
#include "estimator/iteration/describe.h"
#include "subnetworks/members/frozen_graph.h"
#include "subnetworks/members/row_sketch.h"

namespace adanet {
namespace {

Value mean_last_layer(std::span<const MemberValues> members) {
  std::vector<Value> layers;
  for (const MemberValues& member : members) layers.push_back(member.last_layer ? member.last_layer : member.logits);
  return weighted_sum(layers, std::vector<float>(layers.size(), 1 / static_cast<float>(layers.size())));
}

Graph assemble_graph(const Problem& problem, const FrozenEnsemble& frozen, std::span<const double> shift) {
  Graph graph("ensemble/");
  const Value features = graph.input(features_input, Shape::rows_of(problem.schema.features.size()));
  const auto& [name, members, mixture] = frozen;

  std::vector<MemberValues> values(members.size());
  for (std::size_t j = 0; j < members.size(); ++j) {
    if (!mixture.weights[j].is_zero()) values[j] = import_member(graph, *members[j]);
  }
  Value logits = mix_values(values, mixture, features, problem.head->logits_dimension());
  if (!shift.empty()) logits = logits + constant(graph, {{shift.size()}}, Floats(shift.begin(), shift.end()));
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
  return graph;
}

// In any builder, a plugin's too, an option that is a path is named `file`, and what it wraps `builder`.
bool reads_a_file(const Setting& hparams) {
  return !hparams["file"].is_null() || (hparams["builder"].is_map() && reads_a_file(hparams["builder"]));
}

std::vector<MemberInfo> list_members(const FrozenEnsemble& ensemble, const SearchState& state) {
  std::vector<MemberInfo> listed;
  for (std::size_t j = 0; j < ensemble.members.size(); ++j) {
    const Weight& weight = ensemble.mixture.weights[j];
    if (weight.is_zero()) continue;
    const FrozenSubnetwork& member = *ensemble.members[j];
    listed.push_back({member.name, weight.strength(), member.complexity, member.final_models().size(),
                      reads_a_file(state.report_of(member).hparams)});
  }
  return listed;
}

}  // namespace

Model assemble_model(const Problem& problem, const FrozenEnsemble& ensemble, const SearchState& state,
                     std::span<const double> shift) {
  const bool has_matrix_weights = std::ranges::count(ensemble.mixture.weights, Weight::Form::matrix, &Weight::form) > 0;
  Setting description = describe_model(problem, ensemble, state);
  if (!shift.empty()) description.entry("level_shift") = Setting::List(shift.begin(), shift.end());
  return {problem.schema, assemble_graph(problem, ensemble, shift), std::move(description),
          list_members(ensemble, state), sketch_training_rows(problem, has_matrix_weights)};
}

}  // namespace adanet
