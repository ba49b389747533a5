#include "subnetworks/job/tensors.h"

#include <algorithm>

#include "subnetworks/job/names.h"

namespace adanet {

std::vector<Tensor> tensors_of(const Executor& executor, NodeId loss, const BuildContext& context) {
  const Graph& graph = context.graph();
  const std::string scope = job_path(context.job().subnetwork, context.job().fold) + '/';
  std::vector<Tensor> tensors;
  const auto add = [&](NodeId id, Tensor::Role role, ConstView values) {
    const std::string& name = graph.node(id).name;
    if (name.starts_with(scope) && values.data != nullptr)
      tensors.push_back({name.substr(scope.size()), role, id, values});
  };
  for (const NodeId id : executor.trained_parameters()) {
    add(id, Tensor::Role::parameter, executor.value(id));
    add(id, Tensor::Role::gradient, executor.gradient(id));
  }
  for (const NodeId id : graph.needed_for({&loss, 1})) {
    if (graph.node(id).op && graph.node(id).shape.batched) add(id, Tensor::Role::activation, executor.value(id));
  }
  return tensors;
}

std::vector<bool> nodes_after_parameters(const Graph& graph) {
  std::vector<bool> after(graph.nodes().size());
  for (NodeId id = 0; id < after.size(); ++id) {
    const Node& node = graph.node(id);
    after[id] = node.kind == Node::Kind::parameter
                    ? graph.parameter(id).learning.trainable
                    : std::ranges::any_of(node.inputs, [&](NodeId input) { return after[input]; });
  }
  return after;
}

}  // namespace adanet
