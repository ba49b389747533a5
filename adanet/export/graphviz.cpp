#include "adanet/export/graphviz.h"

#include <fmt/format.h>

#include <map>

#include "adanet/graph/op.h"
#include "adanet/model/inspect.h"
#include "adanet/model/outputs.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

/// For use between double quotes. Graphviz also reads HTML entities there.
std::string escaped(std::string_view text) {
  std::string result;
  for (const char letter : printable(text)) {
    if (letter == '"' || letter == '\\') result += '\\';
    result += letter;
    if (letter == '&') result += "amp;";
  }
  return result;
}

/// A node's name, taken apart.
struct Path {
  std::string member;
  std::string fold;
  std::string rest;

  explicit Path(std::string name) : rest(std::move(name)) {
    for (std::string* part : {&member, &fold}) {
      const std::size_t slash = rest.find('/');
      if (slash == std::string::npos) return;
      *part = rest.substr(0, slash);
      rest.erase(0, slash + 1);
    }
  }
};

std::string label_of(const Model& model, const Node& node) {
  if (!node.op) {
    std::string label = escaped(Path(node.name).rest) + ' ' + node.shape.to_string();
    constexpr std::size_t most_listed = 12;
    const std::vector<Feature>& features = model.schema.features;
    for (std::size_t i = 0; node.kind == Node::Kind::input && i < std::min(features.size(), most_listed + 1); ++i) {
      label += "\\n" + (i < most_listed ? escaped(features[i].name) : "...");
    }
    return label;
  }
  std::string label = escaped(layer_name(*node.op)) + ' ' + node.shape.to_string();
  for (const NodeId input : node.inputs) {
    const Node& read = model.graph.node(input);
    if (read.kind == Node::Kind::parameter) label += "\\n" + label_of(model, read);
  }
  return label;
}

std::string edges_into(const Graph& graph, NodeId id) {
  const Node& node = graph.node(id);
  const bool weighted = node.op && node.op->type() == "weighted_sum";
  const auto weights = weighted ? node.op->attributes().get<std::vector<float>>("weights") : std::vector<float>();
  std::string edges;
  for (std::size_t i = 0; i < node.inputs.size(); ++i) {
    if (graph.node(node.inputs[i]).kind == Node::Kind::parameter) continue;
    edges += fmt::format("  n{} -> n{}{};\n", node.inputs[i], id,
                         weighted ? fmt::format(" [label=\"{:.3g}\"]", weights[i]) : "");
  }
  return edges;
}

std::string cluster(const std::string& label, const std::string& contents, std::size_t number) {
  if (label.empty()) return contents;
  return fmt::format("  subgraph cluster_{} {{\n  label=\"{}\";\n{}  }}\n", number, escaped(label), contents);
}

}  // namespace

std::string to_graphviz(const Model& model) {
  const ServedOutputs served(model);
  std::map<std::string, std::map<std::string, std::string>> boxes;
  std::string edges;
  for (const NodeId id : model.graph.needed_for(served.nodes)) {
    const Node& node = model.graph.node(id);
    if (node.kind == Node::Kind::parameter) continue;
    const Path path(node.name);
    boxes[path.member][path.fold] += fmt::format("  n{} [label=\"{}\"];\n", id, label_of(model, node));
    edges += edges_into(model.graph, id);
  }
  std::string text = "digraph adanet {\n  node [shape=box];\n";
  std::size_t clusters = 0;
  for (const auto& [member, folds] : boxes) {
    std::string contents;
    for (const auto& [fold, lines] : folds) contents += cluster(fold, lines, clusters++);
    text += cluster(member, contents, clusters++);
  }
  for (std::size_t i = 0; i < served.nodes.size(); ++i) {
    text += fmt::format("  output{0} [shape=ellipse, label=\"{1}\"];\n  n{2} -> output{0};\n", i,
                        i == 0 ? predictions_output : escaped(served.extras[i - 1].first), served.nodes[i]);
  }
  return text + edges + "}\n";
}

}  // namespace adanet
