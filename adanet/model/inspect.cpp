#include "adanet/model/inspect.h"

#include <algorithm>
#include "adanet/data/summary.h"
#include "adanet/graph/op.h"
#include "adanet/graph/timing/estimate.h"
#include "adanet/model/outputs.h"
#include "adanet/options/declare.h"

namespace adanet {
namespace {

using List = Setting::List;
using Map = Setting::Map;

Setting describe_targets(const Schema& schema) {
  List targets;
  for (const Target& target : schema.targets) {
    targets.emplace_back(Map{{"name", schema.output_name(targets.size())},
                             {"task", name_of(target.task)},
                             {"classes", List(target.classes.begin(), target.classes.end())}});
    const auto& [threshold, offsets, costs] = target.decision;
    if (threshold) targets.back().entry("threshold") = *threshold;
    if (!offsets.empty()) targets.back().entry("offsets") = List(offsets.begin(), offsets.end());
    if (!costs.empty()) targets.back().entry("costs") = List(costs.begin(), costs.end());
  }
  return targets;
}

Setting describe_columns(const Schema& schema) {
  List columns;
  for (const Feature& feature : schema.features) {
    if (!columns.empty() && columns.back()["name"].text() == feature.name) continue;
    Setting column = Map{{"name", feature.name}, {"type", column_kind(feature)}, {"has_missing", feature.has_missing}};
    if (const std::string_view unit = unit_of(feature.notation); !unit.empty())
      column.entry("unit") = std::string(unit);
    if (feature.monotone) column.entry("monotone") = name_of(*feature.monotone);
    if (feature.type == ColumnType::categorical)
      column.entry("levels") = List(feature.levels.begin(), feature.levels.end());
    columns.push_back(std::move(column));
  }
  return columns;
}

void add_times(Microseconds times, Setting& described) {
  described.entry("predict_microseconds") = times.in_batch;
  described.entry("one_row_microseconds") = times.alone;
}

// Folds are built alike, so the layers are those of the first.
void add_layers(const Graph& graph, const MemberInfo& info, Setting& member) {
  NodeId logits = graph.network(info.name).output(logits_output);
  std::size_t parameters = 0;
  for (const NodeId id : graph.needed_for({&logits, 1})) {
    if (graph.node(id).kind == Node::Kind::parameter) parameters += graph.node(id).shape.size();
  }
  add_times(estimate_time(graph, {&logits, 1}, Pace::of_this_machine()), member);
  if (info.folds > 1 && !graph.node(logits).inputs.empty()) logits = graph.node(logits).inputs.front();
  List layers;
  for (const NodeId id : graph.needed_for({&logits, 1})) {
    const Node& node = graph.node(id);
    if (node.op) layers.emplace_back(Map{{"op", layer_name(*node.op)}, {"width", node.shape.size()}});
  }
  member.entry("parameters") = parameters;
  member.entry("layers") = std::move(layers);
}

}  // namespace

std::string layer_name(const Op& op) {
  const Attributes attributes = op.type() == "activate" || op.type() == "arithmetic" ? op.attributes() : Attributes();
  return attributes.all().empty() ? std::string(op.type())
                                  : attributes.get<std::string>(attributes.all().begin()->first);
}

Setting inspect(const Model& model) {
  Setting result = Map{{"targets", describe_targets(model.schema)}, {"columns", describe_columns(model.schema)}};
  if (!model.schema.metric.empty()) result.entry("searched_metric") = model.schema.metric;
  if (const auto& image = model.schema.image)
    result.entry("image") = List{image->height, image->width, image->channels};
  for (const auto& [key, value] : model.description.entries()) result.entry(key) = value;
  List members = model.description["members"].items();
  for (std::size_t j = 0; j < std::min(members.size(), model.members.size()); ++j)
    add_layers(model.graph, model.members[j], members[j]);
  result.entry("members") = std::move(members);
  add_times(estimate_time(model), result);
  return result;
}

}  // namespace adanet
