#include "adanet/model/format/stored_graph.h"

#include <fmt/format.h>

#include "adanet/graph/op_table.h"
#include "adanet/model/format/stored_numbers.h"
#include "model.pb.h"

namespace adanet {
namespace {

using Integers = std::vector<std::int32_t>;

void store(const Shape& shape, stored::Shape& message) {
  message.mutable_dimensions()->Add(shape.dimensions.begin(), shape.dimensions.end());
  message.set_batched(shape.batched);
}

Shape load(const stored::Shape& message) {
  return {{message.dimensions().begin(), message.dimensions().end()}, message.batched()};
}

void store(const Attributes::Value& value, stored::Attribute& message) {
  if (const auto* integer = std::get_if<std::int64_t>(&value)) message.set_integer(*integer);
  if (const auto* number = std::get_if<double>(&value)) message.set_number(*number);
  if (const auto* text = std::get_if<std::string>(&value)) message.set_text(*text);
  if (const auto* list = std::get_if<Integers>(&value)) store_numbers(*list, *message.mutable_integers());
  if (const auto* list = std::get_if<std::vector<float>>(&value)) store_numbers(*list, *message.mutable_floats());
}

Attributes::Value load(const stored::Attribute& message) {
  switch (message.value_case()) {
    case stored::Attribute::kInteger: return message.integer();
    case stored::Attribute::kNumber: return message.number();
    case stored::Attribute::kText: return message.text();
    case stored::Attribute::kIntegers: return load_integers(message.integers());
    case stored::Attribute::kFloats: return load_floats(message.floats());
    case stored::Attribute::VALUE_NOT_SET: break;
  }
  throw GraphError("an attribute has no value");
}

void store_op(const Node& node, stored::Op& message) {
  if (!OpTable::built_in().contains(node.op->type())) {
    throw GraphError(fmt::format("'{}' cannot be saved: model files have no op '{}'", node.name, node.op->type()));
  }
  message.set_type(std::string(node.op->type()));
  message.mutable_inputs()->Add(node.inputs.begin(), node.inputs.end());
  const Attributes attributes = node.op->attributes();
  for (const auto& [name, value] : attributes.all()) {
    stored::Attribute& attribute = *message.add_attributes();
    attribute.set_name(name);
    store(value, attribute);
  }
}

void load_op(const stored::Op& message, const std::string& name, Graph& graph) {
  Attributes attributes;
  for (const stored::Attribute& attribute : message.attributes()) attributes.set(attribute.name(), load(attribute));
  std::vector<Value> inputs;
  for (const NodeId id : message.inputs()) {
    require(id < graph.nodes().size(), "an op reads a node that comes after it");
    inputs.emplace_back(graph, id);
  }
  graph.apply(OpTable::built_in().make(message.type(), attributes), inputs, name);
}

}  // namespace

void store_graph(const Graph& graph, stored::Graph& message) {
  for (const Node& node : graph.nodes()) {
    stored::Node& kept = *message.add_nodes();
    kept.set_name(node.name);
    if (node.kind == Node::Kind::input) {
      store(node.shape, *kept.mutable_input());
    } else if (node.kind == Node::Kind::parameter) {
      const Floats& values = *graph.parameters().at(node.name).values;
      store(node.shape, *kept.mutable_parameter()->mutable_shape());
      store_numbers(values, *kept.mutable_parameter()->mutable_values());
    } else {
      store_op(node, *kept.mutable_op());
    }
  }
  for (const Network& network : graph.networks()) {
    stored::Network& kept = *message.add_networks();
    kept.set_name(network.name);
    kept.mutable_inputs()->Add(network.inputs.begin(), network.inputs.end());
    for (const auto& [name, id] : network.outputs) {
      stored::Network::Output& output = *kept.add_outputs();
      output.set_name(name);
      output.set_node(id);
    }
  }
}

Graph load_graph(const stored::Graph& message) {
  Graph graph;
  for (const stored::Node& node : message.nodes()) {
    if (node.has_input()) {
      const NodeId next = graph.nodes().size();
      require(graph.input(node.name(), load(node.input())).id() == next, "an input is listed twice");
    } else if (node.has_parameter()) {
      const std::vector<float> values = load_floats(node.parameter().values());
      graph.parameter(node.name(), load(node.parameter().shape()), Floats(values.begin(), values.end()),
                      {.trainable = false});
    } else {
      load_op(node.op(), node.name(), graph);
    }
  }
  for (const stored::Network& kept : message.networks()) {
    Network network{.name = kept.name(), .inputs = {kept.inputs().begin(), kept.inputs().end()}};
    for (const auto& output : kept.outputs()) network.outputs.emplace_back(output.name(), output.node());
    graph.add_network(network);
  }
  return graph;
}

}  // namespace adanet
