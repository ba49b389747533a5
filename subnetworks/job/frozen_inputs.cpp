#include "subnetworks/job/frozen_inputs.h"

#include <algorithm>
#include <set>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/op.h"
#include "subnetworks/job/job_resources.h"

namespace adanet {
namespace {

/// What a node's value depends on. The later kinds prevail.
enum class Source : std::uint8_t { features, earlier_member, training };

Source source_of(const Graph& graph, NodeId id, const std::vector<Source>& known, const std::string& own_scope) {
  const Node& node = graph.node(id);
  if (node.kind == Node::Kind::input) return node.name == features_input ? Source::features : Source::training;
  if (node.op ? node.op->acts_only_in_training() : graph.parameter(id).learning.trainable) return Source::training;
  Source source = node.op && !node.name.starts_with(own_scope) ? Source::earlier_member : Source::features;
  for (const NodeId read : node.inputs) source = std::max(source, known[read]);
  return source;
}

}  // namespace

FrozenInputs compute_frozen_inputs(const TrainContext& context, Value loss) {
  const Graph& graph = context.graph();
  const NodeId output = loss.id();
  const std::string own_scope = context.job().subnetwork + "/";
  std::vector<Source> sources(graph.nodes().size());
  std::set<NodeId> boundary;
  for (const NodeId id : graph.needed_for({&output, 1})) {
    sources[id] = source_of(graph, id, sources, own_scope);
    if (sources[id] != Source::training) continue;
    for (const NodeId read : graph.node(id).inputs) {
      if (sources[read] == Source::earlier_member && graph.node(read).shape.batched) boundary.insert(read);
    }
  }

  FrozenInputs inputs;
  if (boundary.empty()) return inputs;
  const Dataset& data = context.problem().data;
  const std::vector<Row> rows = row_range(0, data.rows());
  std::size_t bytes_left = resources_of(context.job()).cache_bytes;
  for (const NodeId id : boundary) {
    const std::size_t bytes = rows.size() * graph.node(id).shape.size() * sizeof(float);
    if (bytes > bytes_left) continue;
    bytes_left -= bytes;
    inputs.nodes.push_back(id);
    inputs.values.push_back(predict(graph, id, data.features, rows, context.job().deadline));
  }
  return inputs;
}

}  // namespace adanet
