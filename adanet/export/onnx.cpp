#include "adanet/export/onnx.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "adanet/export/onnx_inputs.h"
#include "adanet/graph/op.h"
#include "adanet/model/outputs.h"
#include "adanet/options/json.h"
#include "adanet/predict/output_names.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

using Type = OnnxWriter::Type;

OnnxWriter::Int64s count_from(std::size_t first, std::size_t count) {
  OnnxWriter::Int64s numbers(count);
  std::iota(numbers.begin(), numbers.end(), static_cast<std::int64_t>(first));
  return numbers;
}

/// The tensor of each node that the outputs need.
std::vector<std::string> lower_graph(const Graph& graph, std::span<const NodeId> outputs, const std::string& features,
                                     OnnxFile& onnx) {
  std::vector<std::string> tensors(graph.nodes().size(), features);
  for (const NodeId id : graph.needed_for(outputs)) {
    const Node& node = graph.node(id);
    if (node.kind == Node::Kind::parameter)
      tensors[id] = onnx.floats(*graph.parameter(id).values, node.shape.dimensions);
    if (!node.op) continue;
    std::vector<Operand> operands;
    for (const NodeId input : node.inputs) operands.push_back({tensors[input], graph.node(input).shape});
    try {
      tensors[id] = node.op->lower(onnx, operands);
    } catch (const GraphError& error) {
      throw InputError(fmt::format("{} cannot be exported: {}", in_quotes(node.name), error.what()));
    }
  }
  return tensors;
}

// In doubles, as `decide` has it.
std::string lower_decision(const Decision& decision, std::size_t classes, const std::string& probabilities,
                           OnnxFile& onnx) {
  if (decision.threshold) {
    const std::string positive = onnx.cast(onnx.columns(probabilities, {1}), Type::float64);
    return onnx.cast(onnx.node("Greater", {positive, onnx.float64(*decision.threshold)}), Type::int64);
  }
  if (!decision.costs.empty()) {
    const std::string costs =
        onnx.node("Reshape", {onnx.float64s(decision.costs), onnx.integers({static_cast<std::int64_t>(classes), -1})});
    const std::string expected = onnx.node("MatMul", {onnx.cast(probabilities, Type::float64), costs});
    return onnx.node("ArgMin", {expected}, {{"axis", std::int64_t{1}}});
  }
  std::string favoured = probabilities;
  if (!decision.offsets.empty()) {
    std::vector<double> factors(decision.offsets.size());
    std::ranges::transform(decision.offsets, factors.begin(), [](double offset) { return std::exp(offset); });
    favoured = onnx.node("Mul", {onnx.cast(probabilities, Type::float64), onnx.float64s(factors)});
  }
  return onnx.node("ArgMax", {favoured}, {{"axis", std::int64_t{1}}});
}

void add_outputs(const Target& target, const std::string& prefix, const std::string& values, OnnxFile& onnx) {
  const std::string prediction = prefix + "prediction";
  if (target.task == Task::regression) {
    if (target.is_unscaled()) return onnx.output(prediction, values, Type::float32, {1});
    std::string number = onnx.cast(values, Type::float64);
    if (target.magnitude != 1) number = onnx.node("Mul", {number, onnx.float64(target.magnitude)});
    return onnx.output(prediction, onnx.node("Add", {number, onnx.float64(target.offset)}), Type::float64, {1});
  }
  const std::vector<std::string>& classes = target.classes;
  const std::string chosen = lower_decision(target.decision, classes.size(), values, onnx);
  const std::string label = onnx.node("ai.onnx.ml.LabelEncoder", {chosen},
                                      {{"keys_int64s", count_from(0, classes.size())}, {"values_strings", classes}});
  onnx.output(prediction, label, Type::string, {1});
  onnx.output(prefix + "probabilities", values, Type::float32, {classes.size()});
  onnx.metadata(prefix + "classes", to_json(Setting::List(classes.begin(), classes.end())));
}

}  // namespace

std::string to_onnx(const Model& model) {
  OnnxFile onnx;
  const ServedOutputs served(model);
  const std::vector<std::string> tensors =
      lower_graph(model.graph, served.nodes, lower_inputs(model.schema, onnx), onnx);

  const std::vector<Target>& targets = model.schema.targets;
  const std::string& predictions = tensors[served.nodes.front()];
  for (std::size_t k = 0, first = 0; k < targets.size(); first += targets[k++].prediction_width()) {
    const std::string own =
        targets.size() == 1 ? predictions : onnx.columns(predictions, count_from(first, targets[k].prediction_width()));
    add_outputs(targets[k], output_prefix(model.schema, k), own, onnx);
  }
  for (const auto& [name, id] : served.extras) {
    onnx.output(name, tensors[id], Type::float32, model.graph.node(id).shape.dimensions);
  }
  return onnx.bytes();
}

}  // namespace adanet
