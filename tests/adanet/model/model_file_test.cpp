#include <zlib.h>

#include <boost/test/unit_test.hpp>
#include <cstring>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/layers.h"
#include "adanet/graph/ops.h"
#include "adanet/graph/ops/forest.h"
#include "adanet/model/format/envelope.h"
#include "adanet/model/graph_file.h"
#include "adanet/model/model_file.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/numbers.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

Model model_of_many_ops() {
  Model model{.schema = {.features = {{"when", ColumnType::numeric, true, 1.7e9},
                                      {"caf\xE9", ColumnType::categorical, false, 0, {"a", "b"}}},
                         .targets = {{"y", Task::multiclass, {"p", "q", "r"}}},
                         .weight_column = "w"},
              .description = Setting::Map{{"note", "kept"}, {"loss", 0.1}}};
  model.schema.features[0].notation.unit = "€";
  model.schema.features[0].zones = Zones::offsets;
  model.schema.features[0].magnitude = 1e-49;
  model.schema.targets[0].notation = {NumberStyle::comma, "%", true, true, 0.5, true, true};
  model.schema.targets[0].magnitude = 1e60;
  model.schema.weight_notation = {.unit = "kg", .converts_units = true};
  model.schema.weight_magnitude = 1e20;
  Graph& graph = model.graph;
  const auto parameter = [&](const char* name, const Shape& shape) { return normal_parameter(graph, name, shape, 1); };
  const Value features = graph.input(features_input, Shape::rows_of(2));
  const Value number = standardize(select_columns(features, {0}), {1}, {2}, 3);
  const Value code = select_columns(features, {1});
  const Value waves = periodic_embedding(number, parameter("frequencies", {{1, 4}}), parameter("phases", {{1, 4}}),
                                         parameter("mixes", {{1, 2, 4}}));
  const Value inputs = concat(
      {waves, is_missing(features), one_hot(code, {1}, {2}), embedding(code, parameter("table", {{3, 2}}), {3})});
  const Value hidden =
      dropout(activate(dense(inputs, 3, "hidden"), Activation::mish), 0.5) / parameter("divisor", {{3}});
  const auto leaf = ForestTables::leaf;
  const Value trees = forest(features, {.base = {0, 0, 0},
                                        .nodes = {ForestTables::split(1, true), leaf(0), leaf(1), leaf(1)},
                                        .thresholds = {1.5},
                                        .leaves = {1, 2, 3, -4, 5, 6}});
  const Value logits = weighted_sum({hidden, trees, for_each_row(parameter("bias", {{3}}), features)}, {0.7F, 0.1F, 1});
  graph.add_network({ensemble_network, {{logits_output, logits.id()}, {predictions_output, softmax(logits).id()}}});
  return model;
}

struct Saved {
  Model model = model_of_many_ops();
  std::string bytes = serialize_model(model);
};

BOOST_AUTO_TEST_SUITE(model_file)

BOOST_FIXTURE_TEST_CASE(members_and_the_sketch_of_rows_are_stored_apart_from_the_description, Saved) {
  model.graph.add_network({"t0_only", {{logits_output, model.graph.network(ensemble_network).output(logits_output)}}});
  model.members = {{"t0_only", -0.5, 2, 3, true}};
  model.training_row_sketch = "00ff";
  const Model reloaded = parse_model(serialize_model(model));
  const auto& [name, weight, complexity, folds, has_outside_rows] = reloaded.members.at(0);
  BOOST_TEST((name == "t0_only" && weight == -0.5 && complexity == 2 && folds == 3 && has_outside_rows));
  BOOST_TEST(reloaded.training_row_sketch == "00ff");
  model.members[0].name = "t0_absent";
  BOOST_TEST(refuses([&] { parse_model(serialize_model(model)); }, {"t0_absent"}));
}

BOOST_FIXTURE_TEST_CASE(a_reloaded_model_is_the_same_in_every_way, Saved) {
  const Model reloaded = parse_model(bytes);
  const Matrix rows{{0.5, 1}, {not_a_number, 0}, {-3, 2}};
  BOOST_CHECK(graph_predictions(reloaded, rows) == graph_predictions(model, rows));
  BOOST_CHECK(reloaded.schema == model.schema);
  BOOST_CHECK(reloaded.description == model.description);
  BOOST_CHECK(serialize_model(reloaded) == bytes);
}

BOOST_FIXTURE_TEST_CASE(a_file_cut_short_anywhere_is_refused, Saved) {
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    BOOST_TEST(refuses([&] { parse_model(bytes.substr(0, size)); }, {size < 8 ? "not an adanet model" : "truncated"}));
  }
}

BOOST_FIXTURE_TEST_CASE(a_change_to_any_byte_is_refused, Saved) {
  for (char& byte : bytes) {
    byte ^= 1;
    BOOST_TEST(refuses([&] { parse_model(bytes); }, {"model file"}));
    byte ^= 1;
  }
  BOOST_TEST(refuses([&] { parse_model(bytes + '\n'); }, {"damaged"}));
}

BOOST_FIXTURE_TEST_CASE(damage_under_a_correct_checksum_is_refused_or_leaves_a_model_that_runs, Saved) {
  constexpr std::size_t payload = 24;
  Random random(1);
  std::size_t refused = 0;
  for (std::size_t trial = 0; trial < 3000; ++trial) {
    std::string damaged = bytes;
    damaged[payload + trial % (bytes.size() - payload)] = static_cast<char>(random.bits());
    const std::uint32_t checksum =
        crc32_z(0, reinterpret_cast<const Bytef*>(&damaged[payload]), bytes.size() - payload);
    std::memcpy(&damaged[12], &checksum, sizeof checksum);
    try {
      BOOST_TEST(graph_predictions(parse_model(damaged), Matrix{{0.5, 1}}).columns() == 3U);
    } catch (const InputError&) {
      ++refused;
    }
  }
  BOOST_TEST((refused > 500 && refused < 2900));
}

BOOST_FIXTURE_TEST_CASE(a_small_file_that_would_take_gigabytes_to_run_is_refused, Saved) {
  const Value code = select_columns(model.graph.input(features_input, Shape::rows_of(2)), {1});
  model.graph.add_network({"wide", {{logits_output, one_hot(code, {0}, {1 << 30}).id()}}});
  BOOST_TEST(refuses([&] { parse_model(serialize_model(model)); }, {"invalid", "memory"}));
}

BOOST_AUTO_TEST_CASE(every_bit_of_a_number_survives_and_numbers_on_a_grid_take_a_byte) {
  const auto bytes_to_store = [](const Floats& values) {
    Graph graph;
    graph.parameter("p", {{values.size()}}, values);
    const std::string file = serialize_graph(graph);
    BOOST_TEST(std::memcmp(parse_graph(file).parameters().at("p").values->data(), values.data(), 4 * values.size()) ==
               0);
    return file.size();
  };
  using Limits = std::numeric_limits<float>;
  for (const float odd : {-0.F, NAN, -INFINITY, Limits::denorm_min(), Limits::min(), Limits::max(), 0x1p22F, 0x1p23F}) {
    bytes_to_store({odd});
    bytes_to_store({1, -odd, 0});
  }
  Random random(1);
  Floats values(10'000);
  for (float& value : values) value = (static_cast<float>(random.below(200)) - 100) / 1024;
  BOOST_TEST(bytes_to_store(values) < 10'100U);
  BOOST_TEST(bytes_to_store(Floats(100'000)) < 2'000U);
}

BOOST_FIXTURE_TEST_CASE(a_newer_format_is_refused_with_both_versions, Saved) {
  bytes[8] = 99;
  BOOST_TEST(
      refuses([&] { parse_model(bytes); }, {"version 99", "up to " + std::to_string(model_format_version), "upgrade"}));
}

BOOST_FIXTURE_TEST_CASE(a_graph_that_does_not_fit_its_schema_is_refused, Saved) {
  model.schema.features.pop_back();
  BOOST_TEST(refuses([&] { parse_model(serialize_model(model)); }, {"invalid", "columns"}));
  model = model_of_many_ops();
  model.schema.targets[0].classes.pop_back();
  BOOST_TEST(refuses([&] { parse_model(serialize_model(model)); }, {"invalid", "outputs"}));
}

BOOST_FIXTURE_TEST_CASE(a_model_loads_from_its_file_or_its_folder_and_faults_name_the_file, Saved) {
  const Scratch folder;
  save_model(model, folder.path(model_file_name));
  BOOST_CHECK(load_model(folder.path(model_file_name)).schema == model.schema);
  BOOST_CHECK(load_model(folder.path()).schema == model.schema);
  BOOST_TEST(refuses([&] { load_model(folder.write("table.csv", "a,b\n")); }, {"table.csv", "not an adanet model"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
