#include "adanet/graph/networks.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/graph/copier.h"
#include "adanet/graph/executor.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

const Network* find_network(const Graph& graph, std::string_view name) {
  const auto found = std::ranges::find(graph.networks(), name, &Network::name);
  return found == graph.networks().end() ? nullptr : &*found;
}

std::string output_name(std::size_t position) { return fmt::format("output_{}", position); }

Values append(Graph& graph, const std::string& name, const std::vector<Shape>& shapes, const Function& function) {
  const Network* found = find_network(graph, name);
  const Network earlier = found == nullptr ? Network() : *found;
  Network more{.name = name};
  Values inputs;
  for (const Shape& shape : shapes) {
    inputs.push_back(graph.input(fmt::format("{}/input_{}", name, earlier.inputs.size() + inputs.size()), shape));
    more.inputs.push_back(inputs.back().id());
  }
  Values outputs = function(inputs);
  for (const Value& output : outputs) {
    require(&output.graph() == &graph, "a recorded function returned a value of another graph");
    more.outputs.emplace_back(output_name(earlier.outputs.size() + more.outputs.size()), output.id());
  }
  graph.extend_network(more);
  return outputs;
}

}  // namespace

Values record(Graph& graph, const std::string& name, const std::vector<Shape>& inputs, const Function& function) {
  if (find_network(graph, name) != nullptr) throw GraphError(fmt::format("there are two networks named '{}'", name));
  return append(graph, name, inputs, function);
}

Values record(Graph& graph, const std::vector<Shape>& inputs, const Function& function) {
  return append(graph, default_network, inputs, function);
}

Graph extract(const Values& outputs) {
  require(!outputs.empty(), "extract: expected at least one value");
  const Graph& source = outputs.front().graph();
  std::vector<NodeId> ids;
  for (const Value& output : outputs) {
    require(&output.graph() == &source, "extract: the values are of different graphs");
    ids.push_back(output.id());
  }
  Graph graph;
  Copier copier(source, graph);
  Network network{.name = default_network};
  for (const NodeId id : source.needed_for(ids)) {
    const Value copy = copier.copy(id);
    if (source.node(id).kind == Node::Kind::input) network.inputs.push_back(copy.id());
  }
  for (const NodeId id : ids) network.outputs.emplace_back(output_name(network.outputs.size()), copier.copy(id).id());
  graph.add_network(network);
  return graph;
}

std::vector<Matrix> call(const Graph& graph, std::string_view network, const std::vector<ConstView>& inputs) {
  const Network& called = graph.network(network);
  if (inputs.size() != called.inputs.size()) {
    throw GraphError(fmt::format("the network {} takes {}, but was given {}", in_quotes(network),
                                 counted(called.inputs.size(), "input"), inputs.size()));
  }
  std::size_t rows = 1;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Node& input = graph.node(called.inputs[i]);
    if (input.shape.batched) {
      rows = inputs[i].rows;
    } else if (inputs[i].size() != input.shape.size()) {
      throw GraphError(fmt::format("the input '{}' has the shape {}, but was given {}", input.name,
                                   input.shape.to_string(), counted(inputs[i].size(), "value")));
    }
  }
  std::vector<NodeId> outputs;
  for (const auto& [name, id] : called.outputs) outputs.push_back(id);
  Executor executor = Executor::for_prediction(graph, outputs, rows);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (const auto input = executor.find_input(graph.node(called.inputs[i]).name)) executor.bind(*input, inputs[i]);
  }
  executor.forward(rows);
  std::vector<Matrix> results;
  for (const NodeId id : outputs) results.emplace_back(executor.value(id));
  return results;
}

}  // namespace adanet
