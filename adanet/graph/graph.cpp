#include "adanet/graph/graph.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "adanet/graph/limits.h"
#include "adanet/graph/op.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

void check_size(const std::string& name, const Shape& shape) {
  std::size_t numbers = 1;
  for (const std::size_t dimension : shape.dimensions) {
    if (dimension == 0 || dimension > most_numbers_in_a_value / numbers) {
      throw GraphError(fmt::format("'{}' has the shape {}, but a value must hold from 1 to {} numbers", name,
                                   shape.to_string(), most_numbers_in_a_value));
    }
    numbers *= dimension;
  }
}

}  // namespace

Graph& Value::graph() const {
  if (graph_ == nullptr) throw GraphError("a value was used before it was set");
  return *graph_;
}

Shape Value::shape() const { return graph().node(id_).shape; }

std::size_t Value::last_dimension() const {
  const std::vector<std::size_t>& dimensions = graph().node(id_).shape.dimensions;
  return dimensions.empty() ? 1 : dimensions.back();
}

NodeId Network::output(std::string_view output_name) const {
  for (const auto& [key, id] : outputs) {
    if (key == output_name) return id;
  }
  throw GraphError(fmt::format("the network '{}' has no output '{}'", name, output_name));
}

Value Graph::add(Node node) {
  check_size(node.name, node.shape);
  if (!ids_.emplace(node.name, nodes_.size()).second) {
    throw GraphError(fmt::format("the path '{}' is used twice; give each layer a name of its own", node.name));
  }
  nodes_.push_back(std::move(node));
  return {*this, nodes_.size() - 1};
}

Value Graph::input(const std::string& name, const Shape& shape) {
  const auto found = ids_.find(name);
  if (found == ids_.end()) return add({.kind = Node::Kind::input, .name = name, .shape = shape});
  const Node& existing = node(found->second);
  if (existing.kind != Node::Kind::input || existing.shape != shape) {
    throw GraphError(fmt::format("'{}' cannot be an input of shape {}: the name is taken", name, shape.to_string()));
  }
  return {*this, found->second};
}

Value Graph::parameter(const std::string& path, const Shape& shape, Floats values, Learning learning) {
  return share(path, {std::make_shared<Floats>(std::move(values)), learning, shape});
}

void Graph::check_room(const std::string& path, const Shape& shape, Learning learning) const {
  check_size(scope_ + path, shape);
  if (!learning.trainable || trainable_numbers_ + shape.size() <= most_trainable_numbers) return;
  throw GraphError(fmt::format("with '{}' of shape {} the network has {} parameters, and the limit is {}",
                               scope_ + path, shape.to_string(), trainable_numbers_ + shape.size(),
                               most_trainable_numbers));
}

Value Graph::share(const std::string& path, const Parameter& parameter) {
  const std::string name = scope_ + path;
  const Shape& shape = parameter.shape;
  if (const auto found = parameters_.find(name);
      found != parameters_.end() && found->second.values == parameter.values) {
    return find(path);
  }
  check_room(path, shape, parameter.learning);
  if (shape.batched || parameter.values->size() != shape.size()) {
    throw GraphError(fmt::format("the parameter '{}' has {} values, which do not make the shape {}", name,
                                 parameter.values->size(), shape.to_string()));
  }
  const Value value = add({.kind = Node::Kind::parameter, .name = name, .shape = shape});
  parameters_[name] = parameter;
  if (parameter.learning.trainable) trainable_numbers_ += shape.size();
  return value;
}

Value Graph::find(const std::string& path) {
  const auto found = ids_.find(scope_ + path);
  return found == ids_.end() ? Value() : Value(*this, found->second);
}

Value Graph::apply(std::shared_ptr<const Op> op, const std::vector<Value>& inputs, const std::string& name) {
  Node applied{.kind = Node::Kind::op, .name = scope_ + name};
  for (std::size_t number = nodes_.size(); name.empty(); ++number) {
    applied.name = fmt::format("{}{}_{}", scope_, op->type(), number);
    if (!ids_.contains(applied.name)) break;  // a copied node may have brought this name along
  }
  std::vector<Shape> shapes;
  for (const Value& value : inputs) {
    if (&value.graph() != this) throw GraphError(fmt::format("{}: its inputs are of different graphs", op->type()));
    applied.inputs.push_back(value.id());
    shapes.push_back(value.shape());
  }
  try {
    applied.shape = op->output_shape(shapes);
  } catch (const GraphError& error) {
    std::vector<std::string> listed(shapes.size());
    std::ranges::transform(shapes, listed.begin(), &Shape::to_string);
    throw GraphError(fmt::format("{} of {}: {}", op->type(), fmt::join(listed, " and "), error.what()));
  }
  applied.op = std::move(op);
  return add(std::move(applied));
}

Value Graph::import(const Graph& source, NodeId output) {
  // Members that were loaded from a checkpoint each have a copy of the nodes that they share.
  const auto same_node = [&](NodeId own, const Node& copy) {
    const Node& known = node(own);
    if (known.kind != copy.kind || known.shape != copy.shape || known.inputs != copy.inputs) return false;
    if (known.op) return known.op->type() == copy.op->type();
    const auto& ours = parameter(own).values;
    const auto& theirs = source.parameters_.at(copy.name).values;
    return ours == theirs || std::ranges::equal(std::as_bytes(std::span(*ours)), std::as_bytes(std::span(*theirs)));
  };
  std::vector<NodeId> own_id(source.nodes_.size());
  for (const NodeId id : source.needed_for({&output, 1})) {
    Node copy = source.node(id);
    for (NodeId& read : copy.inputs) read = own_id[read];
    if (copy.kind == Node::Kind::input) {
      own_id[id] = input(copy.name, copy.shape).id();
    } else if (copy.op && copy.op->acts_only_in_training()) {
      own_id[id] = copy.inputs.front();
    } else if (const auto found = ids_.find(copy.name); found != ids_.end() && same_node(found->second, copy)) {
      own_id[id] = found->second;
    } else {
      own_id[id] = add(copy).id();
      if (!copy.op) parameters_[copy.name] = {source.parameter(id).values, {.trainable = false}, copy.shape};
    }
  }
  return {*this, own_id[output]};
}

void Graph::add_network(const Network& network) {
  if (std::ranges::find(networks_, network.name, &Network::name) != networks_.end()) {
    throw GraphError(fmt::format("there are two networks named '{}'", network.name));
  }
  extend_network(network);
}

void Graph::extend_network(const Network& more) {
  for (const auto& [name, id] : more.outputs) {
    if (id >= nodes_.size()) throw GraphError(fmt::format("the output '{}' is not a node of the graph", name));
  }
  for (const NodeId id : more.inputs) {
    if (id >= nodes_.size() || nodes_[id].kind != Node::Kind::input) {
      throw GraphError(fmt::format("the network '{}' lists an input that the graph lacks", more.name));
    }
  }
  const auto found = std::ranges::find(networks_, more.name, &Network::name);
  Network& network = found == networks_.end() ? networks_.emplace_back(Network{.name = more.name}) : *found;
  network.inputs.insert(network.inputs.end(), more.inputs.begin(), more.inputs.end());
  network.outputs.insert(network.outputs.end(), more.outputs.begin(), more.outputs.end());
}

const Network& Graph::network(std::string_view name) const {
  std::vector<std::string> names;
  for (const Network& candidate : networks_) {
    if (candidate.name == name) return candidate;
    names.push_back(candidate.name);
  }
  throw GraphError(fmt::format("there is no network {}; {}", in_quotes(name), suggest(name, names)));
}

std::vector<Shape> Graph::input_shapes(NodeId id) const {
  std::vector<Shape> shapes;
  for (const NodeId input : node(id).inputs) shapes.push_back(node(input).shape);
  return shapes;
}

std::vector<NodeId> Graph::needed_for(std::span<const NodeId> outputs, std::span<const NodeId> given) const {
  std::vector<bool> needed(nodes_.size());
  for (const NodeId id : outputs) needed.at(id) = true;
  std::vector<NodeId> order;
  for (NodeId id = nodes_.size(); id-- > 0;) {
    if (!needed[id]) continue;
    order.push_back(id);
    if (std::ranges::find(given, id) != given.end()) continue;
    for (const NodeId read : nodes_[id].inputs) needed[read] = true;
  }
  std::ranges::reverse(order);
  return order;
}

}  // namespace adanet
