#include "adanet/graph/execution/serving_graph.h"

#include <optional>
#include <set>

#include "adanet/graph/copier.h"
#include "adanet/graph/execution/serving_ops.h"
#include "adanet/graph/executor.h"
#include "adanet/graph/ops/common.h"

namespace adanet {
namespace {

bool is_fixed(Value value) { return value.graph().node(value.id()).kind == Node::Kind::parameter; }

const Floats& values_of(Value fixed) { return *fixed.graph().parameter(fixed.id()).values; }

/// A value that depends only on parameters, as one of them.
Value worked_out(Value value) {
  const NodeId id = value.id();
  Executor executor = Executor::for_prediction(value.graph(), {&id, 1}, 1);
  executor.forward(1);
  return constant(value.graph(), value.shape(), executor.value(id).flat());
}

class Rewriter {
 public:
  Rewriter(const Graph& source, std::span<const NodeId> outputs, Graph& target)
      : source_(source), target_(target), copier_(source, target), readers_(source.nodes().size()) {
    const std::vector<NodeId> needed = source.needed_for(outputs);
    for (const NodeId id : needed) {
      for (const NodeId input : source.node(id).inputs) readers_[input].push_back(id);
    }
    for (const NodeId id : outputs) readers_[id].push_back(id);
    for (const NodeId id : needed) {
      if (source.node(id).op && !fused_.contains(id)) rewrite(id);
    }
  }

  Value value(NodeId id) { return copier_.copy(id); }

 private:
  void rewrite(NodeId id) {
    const Node& node = source_.node(id);
    std::vector<Value> inputs;
    for (const NodeId input : node.inputs) inputs.push_back(value(input));
    const bool has_fixed_parameters = !inputs.empty() && std::ranges::all_of(std::span(inputs).subspan(1), is_fixed);
    const std::string_view type = node.op->type();

    if (has_fixed_parameters && is_fixed(inputs[0]) && !node.shape.batched) {
      copier_.replace(id, worked_out(value(id)));
    } else if (has_fixed_parameters && type == "affine" && node.shape.dimensions.back() > 1) {
      fuse(id, inputs);  // A single output is a dot product, which needs no packing.
    } else if (has_fixed_parameters && type == "periodic_embedding") {
      copier_.replace(
          id, fixed_periodic_embedding(inputs[0], values_of(inputs[1]), values_of(inputs[2]), values_of(inputs[3])));
    } else if (auto tuned = node.op->tuned_for_serving()) {
      copier_.replace(id, target_.apply(std::move(tuned), inputs));
    } else {
      copy_once(id, inputs);
    }
  }

  void fuse(NodeId id, std::span<const Value> inputs) {
    std::optional<Activation> activation;
    if (const Op& reader = *source_.node(readers_[id].front()).op;
        readers_[id].size() == 1 && reader.type() == "activate") {
      activation = enum_attribute<Activation>(reader.attributes(), "function");
      fused_.insert(id = readers_[id].front());
    }
    copier_.replace(
        id, fused_dense(inputs[0], values_of(inputs[1]), values_of(inputs[2]), activation, source_.node(id).shape));
  }

  /// Reuses an earlier node that is the same op of the same inputs. Only a built-in op is all in its attributes, and a
  /// forest's are too large to be worth comparing.
  void copy_once(NodeId id, std::span<const Value> inputs) {
    const Node& node = source_.node(id);
    const std::string_view type = node.op->type();
    if (type == "forest" || !OpTable::built_in().contains(type)) return;
    std::vector<NodeId> sources(inputs.size());
    std::ranges::transform(inputs, sources.begin(), &Value::id);
    Attributes attributes = node.op->attributes();
    auto& alike = copied_[{type, sources}];
    for (const auto& [earlier, copy] : alike) {
      if (earlier.all() == attributes.all()) return copier_.replace(id, copy);
    }
    alike.emplace_back(std::move(attributes), value(id));
  }

  const Graph& source_;
  Graph& target_;
  Copier copier_;
  /// An output counts as its own reader.
  std::vector<std::vector<NodeId>> readers_;
  std::set<NodeId> fused_;
  std::map<std::pair<std::string_view, std::vector<NodeId>>, std::vector<std::pair<Attributes, Value>>> copied_;
};

}  // namespace

ServingGraph::ServingGraph(const Graph& source, std::span<const NodeId> outputs) {
  Rewriter rewriter(source, outputs, graph);
  std::vector<Value> parts;
  for (const NodeId id : outputs) {
    const Value part = rewriter.value(id);
    parts.push_back(is_rows(part.shape()) ? part : reshape(part, {part.width()}));
  }
  output = concat(parts).id();
}

}  // namespace adanet
