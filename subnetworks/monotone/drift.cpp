#include "subnetworks/monotone/drift.h"

#include <algorithm>

#include "adanet/graph/execution/predict.h"
#include "subnetworks/monotone/drift_rules.h"

namespace adanet {
namespace {

Knowledge knowledge_of(const Graph& graph, NodeId id, std::span<const Knowledge> earlier,
                       std::span<const Drift> features) {
  const Node& node = graph.node(id);
  const Drifts steady(node.shape.size());
  if (node.kind == Node::Kind::parameter) return {.drifts = steady, .fixed = graph.parameter(id).values};
  if (node.kind == Node::Kind::input)
    return {.drifts = node.name == features_input ? Drifts(features.begin(), features.end()) : steady};
  if (node.op->acts_only_in_training()) return earlier[node.inputs.front()];

  Application applied{.op = *node.op, .shapes = graph.input_shapes(id), .result = node.shape};
  for (const NodeId input : node.inputs) applied.inputs.push_back(&earlier[input]);
  return deduce(applied);
}

}  // namespace

Drift drift_of(const Feature& feature) {
  return {.up = feature.monotone == Trend::increasing, .down = feature.monotone == Trend::decreasing};
}

Drifts drifts_of(const Graph& graph, NodeId node, std::span<const Drift> features) {
  std::vector<Knowledge> known(node + 1);
  for (const NodeId id : graph.needed_for({&node, 1})) known[id] = knowledge_of(graph, id, known, features);
  return std::move(known.back().drifts);
}

Drifts drifts_of(const Graph& graph, NodeId node, const Schema& schema) {
  Drifts features(schema.features.size());
  std::ranges::transform(schema.features, features.begin(), drift_of);
  return drifts_of(graph, node, features);
}

}  // namespace adanet
