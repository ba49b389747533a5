#include "adanet/graph/copier.h"

#include <set>

namespace adanet {

Copier::Copier(const Graph& source, Graph& target)
    : source_(source), target_(target), keeps_names_(target.nodes().empty()), copies_(source.nodes().size()) {}

Value Copier::copy(NodeId id) {
  std::set<NodeId> lacking;
  for (std::vector open{id}; !open.empty();) {
    const NodeId next = open.back();
    open.pop_back();
    if (copies_.at(next) || !lacking.insert(next).second) continue;
    const std::vector<NodeId>& inputs = source_.node(next).inputs;
    open.insert(open.end(), inputs.begin(), inputs.end());
  }
  for (const NodeId next : lacking) copies_[next] = copy_alone(next);
  return copies_[id];
}

Value Copier::copy_alone(NodeId id) {
  const Node& node = source_.node(id);
  if (node.kind == Node::Kind::input) return target_.input(node.name, node.shape);
  if (node.kind == Node::Kind::parameter) return target_.share(node.name, source_.parameter(id));
  std::vector<Value> inputs;
  for (const NodeId input : node.inputs) inputs.push_back(copies_[input]);
  return target_.apply(node.op, inputs, keeps_names_ && !target_.find(node.name) ? node.name : "");
}

}  // namespace adanet
