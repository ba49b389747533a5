#include <boost/test/unit_test.hpp>
#include <thread>

#include "adanet/export/onnx.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/graph/execution/serving_graph.h"
#include "adanet/graph/layers.h"
#include "adanet/graph/op.h"
#include "adanet/graph/ops/forest.h"
#include "adanet/model/model_file.h"
#include "adanet/model/outputs.h"
#include "adanet/serving/model.h"
#include "tests/support/allocations.h"
#include "tests/support/checks.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/models.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

constexpr double offset = 1e9;

/// Two folds that read the same inputs, with layers wide enough to need several panels, and a tree.
Model model_of_two_folds() {
  Model model{.schema = {.features = {{"x", ColumnType::numeric, true, offset},
                                      {"code", ColumnType::categorical, false, 0, {"a level with a long name", "7"}}},
                         .targets = {{.name = "y", .offset = offset}, {"z", Task::binary, {"no", "yes"}}}}};
  const Value features = model.graph.input(features_input, Shape::rows_of(2));
  const auto fold = [&](const std::string& name, float centre) {
    const Value x = concat(
        {standardize(select_columns(features, {0}), {centre}, {1}), one_hot(select_columns(features, {1}), {0}, {3})});
    const Value shared = dense(relu(dense(x, 600, name + "/a")), 70, name + "/b");
    const Value hidden = activate(dense(relu(dense(shared, 600, name + "/c")), 70, name + "/d"), Activation::silu);
    return dense(relu(shared) + hidden, 3, name + "/out");
  };
  const Value tree =
      forest(features, {.base = {0, 0, 0},
                        .nodes = {ForestTables::split(0, true), ForestTables::leaf(0), ForestTables::leaf(1)},
                        .thresholds = {0.5},
                        .leaves = {1, 2, 3, 4, 5, 6}});
  const NodeId sum = weighted_sum({fold("first", 0), fold("second", 1), tree}, {1, 1, 1}).id();
  model.graph.add_network({ensemble_network, {{logits_output, sum}, {predictions_output, sum}}});
  return model;
}

struct Served {
  Served() {
    const std::array<serving::Cell, 5> codes{
        {{"unseen"}, {"a level with a long name"}, {"7"}, {nullptr, 7}, {nullptr, NAN}}};
    const std::array<float, 5> encoded{0, 1, 2, 2, 0};
    for (std::size_t row = 0; row < rows; ++row) {
      features(row, 0) = row % 7 == 0 ? NAN : static_cast<float>(row % 16) / 8;
      features(row, 1) = encoded.at(row % 5);
      cells.insert(cells.end(), {{nullptr, offset + features(row, 0)}, codes.at(row % 5)});
    }
    served.predict(cells, results);
  }

  static constexpr std::size_t rows = 300;
  Model model = model_of_two_folds();
  std::string bytes = serialize_model(model);
  serving::Model served = serving::Model::parse(bytes);
  Matrix features{rows, 2};
  std::vector<serving::Cell> cells;
  std::vector<double> results = std::vector<double>(3 * rows);
};

BOOST_FIXTURE_TEST_SUITE(serving_model, Served)

BOOST_AUTO_TEST_CASE(the_rewritten_graph_is_smaller_and_gives_the_same_numbers) {
  const NodeId output = model.graph.network(ensemble_network).output(predictions_output);
  const ConstView some = features.view().slice(0, 21);
  on_each_instruction_set([&] {
    const ServingGraph rewritten(model.graph, {&output, 1});
    BOOST_CHECK(predict(rewritten.graph, rewritten.output, some) == graph_predictions(model, some));
    const auto count = [&](std::string_view type) {
      return std::ranges::count_if(rewritten.graph.nodes(),
                                   [&](const Node& n) { return n.op && n.op->type() == type; });
    };
    BOOST_TEST(count("one_hot") == 1);
    BOOST_TEST(count("activate") == 2);  // those of the layers that have a second reader
  });
}

BOOST_AUTO_TEST_CASE(raw_cells_give_the_predictions_of_their_encoded_rows) {
  const Matrix expected = graph_predictions(model, features);
  for (std::size_t i = 0; i < results.size(); ++i)
    BOOST_TEST(results[i] == expected.flat()[i] + (i % 3 == 0 ? offset : 0));
  BOOST_TEST(served.columns().at(1).kind == ADANET_CATEGORY);
  BOOST_TEST(served.outputs().at(0).name == "y/prediction");
  BOOST_TEST(served.outputs().at(2).name == "z/probability_yes");
}

BOOST_AUTO_TEST_CASE(a_row_alone_gives_what_it_does_in_a_batch_on_any_of_several_threads) {
  std::vector<std::vector<double>> alone(4, std::vector<double>(results.size()));
  std::vector<std::jthread> threads;
  for (std::vector<double>& own : alone) {
    threads.emplace_back([this, &own] {
      for (std::size_t row = 0; row < rows; ++row) served.predict({&cells[2 * row], 2}, {&own[3 * row], 3});
    });
  }
  threads.clear();
  for (const std::vector<double>& own : alone) BOOST_CHECK(own == results);
}

BOOST_AUTO_TEST_CASE(predicting_from_numbers_and_known_categories_allocates_nothing) {
  for (std::size_t row = 0; row < rows; row += 5) cells[2 * row + 1] = {""};
  const std::size_t before = allocations_so_far();
  served.predict(cells, results);
  served.predict({cells.data(), 2}, {results.data(), 3});
  const std::size_t after = allocations_so_far();
  BOOST_TEST(after == before);
}

BOOST_AUTO_TEST_CASE(a_bad_call_is_refused_and_the_model_goes_on_working) {
  const std::vector<double> before = results;
  BOOST_TEST(refuses([&] { served.predict({cells.data(), 3}, {results.data(), 3}); }, {"2 cells", "3 cells"}));
  const serving::Cell kept = std::exchange(cells[2 * 299], {"tall"});
  BOOST_TEST(refuses([&] { served.predict(cells, results); }, {"299", "'x'", "tall"}));
  cells[2 * 299] = kept;
  served.predict(cells, results);
  BOOST_CHECK(results == before);
}

BOOST_AUTO_TEST_CASE(a_column_that_no_op_reads_is_not_looked_at_and_costs_nothing) {
  Model narrow{.schema = {.features = {{"code", ColumnType::categorical, false, 0, {"a"}}, {"unread"}, {"x"}},
                          .targets = {{.name = "y"}}}};
  const NodeId twice = (select_columns(narrow.graph.input(features_input, Shape::rows_of(3)), {2}) * 2.F).id();
  narrow.graph.add_network({ensemble_network, {{logits_output, twice}, {predictions_output, twice}}});
  BOOST_CHECK(features_read(narrow) == std::vector({false, false, true}));
  BOOST_CHECK(features_read(model) == std::vector({true, true}));

  const std::array<serving::Cell, 6> two_rows{{{"a"}, {"tall"}, {nullptr, 3}, {"b"}, {nullptr, 1}, {"4"}}};
  std::vector<double> predicted(2);
  serving::Model::parse(serialize_model(narrow)).predict(two_rows, predicted);
  BOOST_TEST(near(predicted, {6, 8}));
  const double microseconds = estimate_time(narrow, Pace()).alone;
  narrow.schema.features.front() = {"code"};
  BOOST_TEST(estimate_time(narrow, Pace()).alone == microseconds);
}

BOOST_AUTO_TEST_CASE(the_c_api_gives_the_same_results_and_reports_failures) {
  adanet_model* loaded = adanet_load_bytes(bytes.data(), bytes.size());
  std::vector<double> outputs(results.size());
  BOOST_TEST(adanet_predict(loaded, cells.data(), rows, outputs.data()) == 0);
  BOOST_CHECK(outputs == results);
  BOOST_TEST(adanet_output_class(loaded, 2) == "yes");
  BOOST_CHECK(adanet_output_class(loaded, 0) == nullptr && adanet_column_name(loaded, 2) == nullptr);
  BOOST_TEST(adanet_predict(loaded, nullptr, 1, outputs.data()) == -1);
  BOOST_TEST(mentions(adanet_last_error(), {"cells"}));
  adanet_free(loaded);
  BOOST_CHECK(adanet_load_bytes(bytes.data(), 100) == nullptr);
  BOOST_TEST(mentions(adanet_last_error(), {"truncated"}));
  BOOST_TEST(std::ranges::count(std::string_view(adanet_version()), '.') == 2);
}

BOOST_AUTO_TEST_CASE(an_op_without_a_lowering_is_refused_by_name) {
  struct Mystery final : Op {
    std::string_view type() const override { return "mystery"; }
    Shape output_shape(std::span<const Shape> /*inputs*/) const override { return Shape::rows_of(3); }
    void forward(const Forward& /*pass*/) const override {}
  };
  model.graph = Graph();
  const Value input = model.graph.input(features_input, Shape::rows_of(2));
  const NodeId output = model.graph.apply(std::make_shared<Mystery>(), {input}, "member/odd").id();
  model.graph.add_network({ensemble_network, {{predictions_output, output}}});
  BOOST_TEST(refuses([&] { to_onnx(model); }, {"member/odd", "mystery"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
