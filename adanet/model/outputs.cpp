#include "adanet/model/outputs.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/graph/copier.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/graph/op.h"
#include "adanet/text/text.h"

namespace adanet {
namespace {

std::vector<Network> members_of(const Model& model, const std::string& only) {
  std::vector<Network> members;
  std::vector<std::string> names;
  for (const Network& network : model.graph.networks()) {
    if (network.name == ensemble_network) continue;
    names.push_back(network.name);
    if (only.empty() || network.name == only) members.push_back(network);
  }
  if (members.empty() && !only.empty()) {
    throw InputError(fmt::format("the model has no member {}; {}", in_quotes(only),
                                 names.empty() ? "it predicts a constant" : suggest(only, names)));
  }
  return members;
}

void add_extra(const std::string& extra, const std::vector<Network>& members, Network& ensemble) {
  const std::vector<std::string> known{logits_output, last_layer_output};
  if (std::ranges::count(known, extra) == 0) {
    throw InputError(fmt::format("there is no extra output {}; {}", in_quotes(extra), suggest(extra, known)));
  }
  bool found = false;
  for (const Network& member : members) {
    for (const auto& [name, id] : member.outputs) {
      if (name != extra) continue;
      found = true;
      const std::pair output{member.name + '/' + name, id};
      if (std::ranges::count(ensemble.outputs, output) == 0) ensemble.outputs.push_back(output);
    }
  }
  if (!found) throw InputError(fmt::format("no member that is in use has the output {}", in_quotes(extra)));
}

/// The ensemble's scores and history would mislead about one member.
Setting describe_alone(const Setting& description, const std::string& name) {
  Setting alone = Setting::Map{{"ensemble", name}};
  for (Setting member : description["members"].items()) {
    if (member["name"] != Setting(name)) continue;
    member.entry("weight") = 1.0;
    alone.entry("members") = Setting::List{member};
    alone.entry("metrics") = member["metrics"];
  }
  for (const char* key : {"scored_on", "constant_metrics"}) alone.entry(key) = description[key];
  return alone;
}

/// With numbers as numbers, and categories as text.
Work work_to_read_cells(const Model& model) {
  constexpr Work row{.one_by_one = 20};
  constexpr Work number{.one_by_one = 3};
  constexpr Work category{.one_by_one = 29};
  // Its table leaves the nearest cache.
  constexpr Work large_category{.one_by_one = 55};
  const std::vector<bool> is_read = features_read(model);
  Work work = row;
  for (std::size_t i = 0; i < is_read.size(); ++i) {
    const Feature& feature = model.schema.features[i];
    if (!is_read[i]) continue;
    work += feature.type == ColumnType::numeric ? number : (feature.levels.size() < 200 ? category : large_category);
  }
  return work;
}

}  // namespace

Model choose_outputs(const Model& model, const OutputChoice& choice) {
  std::vector<Network> networks = members_of(model, choice.member);
  Network ensemble = model.graph.network(ensemble_network);
  Model chosen{model.schema, Graph(), model.description, model.members, model.training_row_sketch, model.intervals};
  Copier copier(model.graph, chosen.graph);
  if (!choice.member.empty()) {
    const NodeId logits = ensemble.output(logits_output);
    const NodeId own = networks.front().output(logits_output);
    if (model.graph.node(own).shape != model.graph.node(logits).shape) {
      throw InputError(fmt::format("the member {} does not predict every target", in_quotes(choice.member)));
    }
    // The head's ops come along, and read the member's logits in place of the mixture's.
    copier.replace(logits, copier.copy(own));
    ensemble.outputs = {{logits_output, logits}, {predictions_output, ensemble.output(predictions_output)}};
    chosen.description = describe_alone(model.description, choice.member);
    chosen.intervals = nullptr;  // Its errors are not the ensemble's.
    std::erase_if(chosen.members, [&](const MemberInfo& member) { return member.name != choice.member; });
    for (MemberInfo& member : chosen.members) member.weight = 1;
  }
  for (const std::string& extra : choice.extras) add_extra(extra, networks, ensemble);
  networks.insert(networks.begin(), ensemble);
  for (Network& network : networks) {
    for (auto& [name, id] : network.outputs) id = copier.copy(id).id();
    chosen.graph.add_network({network.name, network.outputs});
  }
  return chosen;
}

ServedOutputs::ServedOutputs(const Model& model) {
  const Network& ensemble = model.graph.network(ensemble_network);
  nodes.push_back(ensemble.output(predictions_output));
  for (const auto& [name, id] : ensemble.outputs) {
    if (name == logits_output || name == predictions_output) continue;
    extras.emplace_back(name, id);
    nodes.push_back(id);
  }
}

std::vector<bool> features_read(const Model& model) {
  const Graph& graph = model.graph;
  const auto is_features = [&](NodeId id) {
    return graph.node(id).kind == Node::Kind::input && graph.node(id).name == features_input;
  };
  const std::vector<NodeId> outputs = ServedOutputs(model).nodes;
  std::vector<bool> is_read(model.schema.features.size(), std::ranges::any_of(outputs, is_features));
  for (const NodeId id : graph.needed_for(outputs)) {
    const Node& node = graph.node(id);
    if (std::ranges::none_of(node.inputs, is_features)) continue;
    const auto picked = node.op->picked_columns();
    if (!picked) return std::vector<bool>(is_read.size(), true);
    for (const std::int32_t column : *picked) is_read.at(column) = true;
  }
  return is_read;
}

Microseconds estimate_time(const Model& model, Pace pace) {
  constexpr Work call{.one_by_one = 50};
  const double reading = pace.microseconds(work_to_read_cells(model));
  const Microseconds ops = estimate_time(model.graph, ServedOutputs(model).nodes, pace);
  return {reading + ops.in_batch, reading + ops.alone + pace.microseconds(call)};
}

std::vector<std::string> extra_columns(const Model& model) {
  std::vector<std::string> names;
  const ServedOutputs served(model);
  for (const auto& [name, id] : served.extras) {
    for (std::size_t i = 0; i < model.graph.node(id).shape.size(); ++i) names.push_back(fmt::format("{}_{}", name, i));
  }
  return names;
}

}  // namespace adanet
