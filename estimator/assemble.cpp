#include "estimator/assemble.h"

#include "adanet/graph/ops.h"
#include "adanet/graph/predict.h"
#include "estimator/describe.h"

namespace adanet {
namespace {

Value add_member(Graph& graph, const FrozenSubnetwork& member) {
  std::vector<Value> folds;
  folds.reserve(member.folds.size());
  for (const FoldModel& fold : member.folds) folds.push_back(graph.import(fold.graph, fold.logits));
  const std::vector<float> even(folds.size(), 1 / static_cast<float>(folds.size()));
  return folds.size() == 1 ? folds.front() : weighted_sum(folds, even);
}

}  // namespace

Model assemble_model(const Problem& problem, const SearchState& state) {
  Model model{.schema = problem.schema, .graph = Graph("ensemble/"), .description = describe_model(problem, state)};
  Graph& graph = model.graph;
  const Value features = graph.input(features_input, Shape::rows_of(problem.schema.features.size()));
  const auto& [name, members, mixture] = state.best.ensemble;

  std::vector<Value> terms;
  std::vector<float> weights;
  std::vector<Network> member_networks;
  for (std::size_t j = 0; j < members.size(); ++j) {
    if (mixture.weights[j] == 0) continue;
    terms.push_back(add_member(graph, *members[j]));
    weights.push_back(static_cast<float>(mixture.weights[j]));
    member_networks.push_back({members[j]->name, {{logits_output, terms.back().id()}}});
  }
  if (!mixture.bias.empty() || terms.empty()) {
    std::vector<float> bias(mixture.bias.begin(), mixture.bias.end());
    bias.resize(problem.head->logits_dimension());
    terms.push_back(for_each_row(constant(graph, {{bias.size()}}, bias), features));
    weights.push_back(1);
  }
  const Value logits = weighted_sum(terms, weights);
  const Value predictions = problem.head->predictions(logits);

  graph.add_network({ensemble_network, {{logits_output, logits.id()}, {predictions_output, predictions.id()}}});
  for (const Network& network : member_networks) graph.add_network(network);
  return model;
}

}  // namespace adanet
