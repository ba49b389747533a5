#include "adanet/graph/execution/serving_graph.h"

#include <optional>
#include <set>

#include "adanet/graph/copier.h"
#include "adanet/graph/ops/common.h"
#include "adanet/kernels/activation.h"
#include "adanet/kernels/matmul.h"

namespace adanet {
namespace {

/// An affine op with fixed weights, and the activation after it.
class FusedDense final : public NamedOp<FusedDense> {
 public:
  static constexpr const char* name = "fused_dense";

  FusedDense(const Floats& weights, const Floats& bias, std::optional<Activation> activation, Shape output)
      : weights_(kernels::pack_weights({weights.data(), weights.size() / bias.size(), bias.size()})),
        bias_(bias),
        activation_(activation),
        inputs_(weights.size() / bias.size()),
        output_(std::move(output)) {}

  Shape output_shape(std::span<const Shape> /*inputs*/) const override { return output_; }

  void forward(const Forward& pass) const override {
    const bool rectify = activation_ == Activation::relu;
    kernels::matmul_packed(with_columns(pass.inputs[0], inputs_), weights_, with_columns(pass.output, bias_.size()),
                           bias_, rectify);
    if (activation_ && !rectify) kernels::activate(*activation_, pass.output.flat(), pass.output.flat(), {});
  }

 private:
  Floats weights_;
  Floats bias_;
  std::optional<Activation> activation_;
  std::size_t inputs_;
  Shape output_;
};

class Rewriter {
 public:
  Rewriter(const Graph& source, std::span<const NodeId> outputs, Graph& target)
      : source_(source), copier_(source, target), readers_(source.nodes().size()) {
    const std::vector<NodeId> needed = source.needed_for(outputs);
    for (const NodeId id : needed) {
      for (const NodeId input : source.node(id).inputs) readers_[input].push_back(id);
    }
    for (const NodeId id : outputs) readers_[id].push_back(id);
    for (const NodeId id : needed) {
      if (is_fixed_dense(source.node(id))) {
        fuse(id);
      } else if (source.node(id).op && !fused_.contains(id)) {
        copy_once(id);
      }
    }
  }

  Value value(NodeId id) { return copier_.copy(id); }

 private:
  // A single output is a dot product, which needs no packing.
  bool is_fixed_dense(const Node& node) const {
    const auto is_fixed = [&](std::size_t i) { return source_.node(node.inputs[i]).kind == Node::Kind::parameter; };
    return node.op && node.op->type() == "affine" && is_fixed(1) && is_fixed(2) && node.shape.dimensions.back() > 1;
  }

  void fuse(NodeId id) {
    const std::vector<NodeId>& inputs = source_.node(id).inputs;
    std::optional<Activation> activation;
    if (const Op& reader = *source_.node(readers_[id].front()).op;
        readers_[id].size() == 1 && reader.type() == "activate") {
      activation = enum_attribute<Activation>(reader.attributes(), "function");
      fused_.insert(id = readers_[id].front());
    }
    const Value x = value(inputs[0]);
    const auto op = std::make_shared<FusedDense>(
        *source_.parameter(inputs[1]).values, *source_.parameter(inputs[2]).values, activation, source_.node(id).shape);
    copier_.replace(id, x.graph().apply(op, {x}));
  }

  /// Reuses an earlier node that is the same op of the same inputs. Only a built-in op is all in its attributes, and a
  /// forest's are too large to be worth comparing.
  void copy_once(NodeId id) {
    const Node& node = source_.node(id);
    const std::string_view type = node.op->type();
    if (type == "forest" || !OpTable::built_in().contains(type)) return;
    std::vector<NodeId> inputs;
    for (const NodeId input : node.inputs) inputs.push_back(value(input).id());
    Attributes attributes = node.op->attributes();
    auto& alike = copied_[{type, inputs}];
    for (const auto& [earlier, copy] : alike) {
      if (earlier.all() == attributes.all()) return copier_.replace(id, copy);
    }
    alike.emplace_back(std::move(attributes), value(id));
  }

  const Graph& source_;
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
