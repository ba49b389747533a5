#include "adanet/model/model_file.h"

#include <fmt/format.h>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/op.h"
#include "adanet/model/format/envelope.h"
#include "adanet/model/format/parse_file.h"
#include "adanet/model/format/stored_graph.h"
#include "adanet/model/format/stored_schema.h"
#include "adanet/model/stored_intervals.h"
#include "adanet/options/json.h"
#include "adanet/system/files.h"
#include "model.pb.h"

namespace adanet {
namespace {

void check_graph_fits_schema(const Model& model) {
  const auto shape_of = [&](const char* output) {
    return model.graph.node(model.graph.network(ensemble_network).output(output)).shape;
  };
  require(shape_of(logits_output) == Shape::rows_of(shape_of(logits_output).size()) &&
              shape_of(predictions_output) == Shape::rows_of(model.schema.prediction_width()),
          "the outputs do not suit the task");
  for (const Node& node : model.graph.nodes()) {
    require(node.kind != Node::Kind::input ||
                (node.name == features_input && node.shape == Shape::rows_of(model.schema.features.size())),
            "an input does not match the columns");
  }
}

// A few bytes can describe a very wide op, and its buffers are allocated on the first prediction.
void check_memory(const Graph& graph, std::span<const NodeId> outputs) {
  constexpr std::size_t most_floats = std::size_t{1} << 28U;
  std::size_t floats = floats_per_row(graph, outputs);
  for (const NodeId id : graph.needed_for(outputs)) {
    if (const auto& op = graph.node(id).op) floats += op->workspace_size(graph.input_shapes(id));
  }
  require(floats <= most_floats, "predicting one row would take over 1 GB of memory");
}

void check_outputs(const Graph& graph) {
  std::vector<NodeId> outputs;
  for (const Network& network : graph.networks()) {
    for (const auto& [name, id] : network.outputs) {
      require(graph.node(id).shape.batched, "an output has no value for each row");
      outputs.push_back(id);
    }
  }
  check_memory(graph, outputs);
}

void store_members(const Model& model, stored::Model& message) {
  for (const MemberInfo& member : model.members) {
    stored::Member& kept = *message.add_members();
    kept.set_name(member.name);
    kept.set_weight(member.weight);
    kept.set_complexity(member.complexity);
    kept.set_folds(static_cast<std::uint32_t>(member.folds));
    kept.set_has_outside_rows(member.has_outside_rows);
  }
  message.set_training_row_sketch(model.training_row_sketch);
}

void load_members(const stored::Model& message, Model& model) {
  for (const stored::Member& kept : message.members()) {
    model.members.push_back({kept.name(), kept.weight(), kept.complexity(), kept.folds(), kept.has_outside_rows()});
  }
  model.training_row_sketch = message.training_row_sketch();
}

// Older files have them in the description alone.
void migrate_members(Model& model) {
  for (const Setting& member : model.description["members"].items()) {
    model.members.push_back({member["name"].text(), member["weight"].number(), member["complexity"].number(),
                             static_cast<std::size_t>(member["folds"].integer()),
                             !member["hparams"]["file"].is_null()});
  }
  const Setting sketch = model.description["training_row_sketch"];
  if (sketch.is_null()) return;
  model.training_row_sketch = sketch.text();
  Setting::Map rest = model.description.entries();
  std::erase_if(rest, [](const auto& entry) { return entry.first == "training_row_sketch"; });
  model.description = std::move(rest);
}

}  // namespace

std::string serialize_model(const Model& model) {
  stored::Model message;
  store_schema(model.schema, *message.mutable_schema());
  store_graph(model.graph, *message.mutable_graph());
  message.set_description_json(to_json(model.description));
  store_members(model, message);
  if (model.intervals) store_intervals(*model.intervals, *message.mutable_intervals());
  return seal(message);
}

Model parse_model(std::string_view bytes) {
  try {
    const stored::Model message = unseal(bytes);
    if (!message.has_schema()) throw InputError("this file holds a graph, but not a whole model");
    Model model{load_schema(message.schema()), load_graph(message.graph()), parse_json(message.description_json())};
    check_graph_fits_schema(model);
    check_outputs(model.graph);
    message.has_training_row_sketch() ? load_members(message, model) : migrate_members(model);
    for (const MemberInfo& member : model.members) {
      model.graph.network(member.name).output(logits_output);  // throws if there is none
    }
    if (message.has_intervals()) {
      model.intervals = std::make_shared<const Intervals>(load_intervals(message.intervals(), model.schema));
      if (const auto& spreads = model.intervals->spread_model) check_memory(spreads->graph, {&spreads->output, 1});
    }
    return model;
  } catch (const GraphError& error) {
    throw InputError(fmt::format("the model file is invalid: {}", error.what()));
  }
}

void save_model(const Model& model, const std::filesystem::path& path) { write_file(path, serialize_model(model)); }

Model load_model(const std::filesystem::path& path) {
  std::error_code ignored;
  return parse_file(std::filesystem::is_directory(path, ignored) ? path / model_file_name : path, parse_model);
}

}  // namespace adanet
