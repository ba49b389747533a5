#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numbers>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/executor.h"
#include "adanet/graph/layers.h"
#include "adanet/graph/ops.h"
#include "adanet/machine/threads.h"
#include "tests/support/checks.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

Value features_of(Graph& graph, std::size_t width) { return graph.input(features_input, Shape::rows_of(width)); }

Value fixed(Value beside, const Shape& shape, const std::vector<float>& values) {
  return constant(beside.graph(), shape, values);
}

void check_output(const Matrix& rows, const std::function<Value(Value)>& build, const std::vector<double>& expected,
                  double tolerance = 1e-5) {
  on_each_instruction_set([&] {
    Graph graph;
    const Value output = build(features_of(graph, rows.columns()));
    BOOST_TEST(near(predict(graph, output.id(), rows).flat(), expected, tolerance));
  });
}

/// A training step's output for 10,000 ones.
std::vector<double> dropped_ones(double rate, bool fades, double progress) {
  Graph graph;
  const NodeId output = dropout(features_of(graph, 100), rate, fades).id();
  Executor executor = Executor::for_prediction(graph, {&output, 1}, 100);
  const Matrix ones = repeat_row(std::vector<float>(100, 1), 100);
  executor.bind(0, ones);
  TrainingStep step{.progress = progress};
  executor.forward(100, &step);
  return doubles(executor.value(output).flat());
}

double share_of(const std::vector<double>& values, double value) {
  return static_cast<double>(std::ranges::count(values, value)) / static_cast<double>(values.size());
}

BOOST_AUTO_TEST_SUITE(graphs)

BOOST_AUTO_TEST_CASE(arithmetic_spreads_a_row_or_a_number_over_the_batch) {
  const Matrix rows{{1, 2}, {4, 8}};
  check_output(rows, [](Value x) { return x + fixed(x, {{2}}, {10, 20}); }, {11, 22, 14, 28});
  check_output(rows, [](Value x) { return fixed(x, {{2}}, {10, 20}) - x; }, {9, 18, 6, 12});
  check_output(rows, [](Value x) { return fixed(x, {}, {8}) / x; }, {8, 4, 2, 1});
  check_output(rows, [](Value x) { return x * x * 2 + 1; }, {3, 9, 33, 129});
}

BOOST_AUTO_TEST_CASE(linear_ops_give_values_worked_by_hand) {
  const Matrix rows{{1, 2}, {3, 4}};
  check_output(rows, [](Value x) { return affine(x, fixed(x, {{2, 2}}, {1, 2, 3, 4}), fixed(x, {{2}}, {10, 20})); },
               {17, 30, 25, 42});
  check_output(rows, [](Value x) { return concat({select_columns(x, {1, 1}), x}); }, {2, 2, 1, 2, 4, 4, 3, 4});
  check_output(rows, [](Value x) { return weighted_sum({x, x * x}, {2, -1}); }, {1, 0, -3, -8});
  check_output(rows, [](Value x) { return for_each_row(mean(x), x); }, {2.5, 2.5});
}

BOOST_AUTO_TEST_CASE(softmax_is_exact_for_large_logits_and_many_classes) {
  check_output({{1000, 1000, -1000}, {0, std::log(2.F), std::log(5.F)}}, [](Value x) { return softmax(x); },
               {0.5, 0.5, 0, 0.125, 0.25, 0.625});
  check_output(Matrix(1, 300), [](Value x) { return softmax(x) * 300; }, std::vector<double>(300, 1));
}

BOOST_AUTO_TEST_CASE(encodings_handle_missing_values_and_unknown_codes) {
  const Matrix rows{{1, not_a_number}, {5, 2}};
  check_output(rows, [](Value x) { return standardize(x, {1, 0}, {1, 2}); }, {0, 0, 4, 4});
  check_output(rows, [](Value x) { return standardize(x, {1, 0}, {1, -2}, 3); }, {0, 0, 2.4, -2.4});
  check_output(rows, is_missing, {0, 1, 0, 0});
  check_output(rows, [](Value x) { return one_hot(x, {1, 0}, {2, 3}); }, {1, 0, 0, 0, 0, 0, 0, 0, 0, 1});
  check_output(rows, [](Value x) { return embedding(x, fixed(x, {{5, 1}}, {10, 11, 20, 21, 22}), {2, 3}); },
               {11, 20, 10, 22});
}

BOOST_AUTO_TEST_CASE(clipping_bends_even_a_huge_outlier_to_the_limit) {
  check_output({{3e38F}, {-1e25F}}, [](Value x) { return standardize(x, {0}, {10}, 3); }, {3, -3}, 1e-3);
}

BOOST_AUTO_TEST_CASE(periodic_embedding_follows_its_formula) {
  Random random(1);
  const Matrix rows = random_matrix(300, 1, random, -3, 3);
  std::vector<double> expected;
  for (const double z : rows.flat()) {
    const double first = std::cos(2 * std::numbers::pi * (0.5 * z + 0.25));
    const double second = std::cos(2 * std::numbers::pi * -3 * z);
    expected.insert(expected.end(), {first + 2 * second, -second});
  }
  const auto build = [](Value x) {
    return periodic_embedding(x, fixed(x, {{1, 2}}, {0.5, -3}), fixed(x, {{1, 2}}, {0.25, 0}),
                              fixed(x, {{1, 2, 2}}, {1, 2, 0, -1}));
  };
  check_output(rows, build, expected, 2e-4);
}

BOOST_AUTO_TEST_CASE(dropout_zeroes_its_share_and_scales_the_rest_only_in_training) {
  on_each_instruction_set([] {
    const auto values = dropped_ones(0.75, false, 0.9);
    BOOST_TEST(near(share_of(values, 0), 0.75, 0.02));
    BOOST_TEST(near(share_of(values, 0) + share_of(values, 4), 1));
  });
  check_output({{1, 2}}, [](Value x) { return dropout(x, 0.9); }, {1, 2});
}

BOOST_AUTO_TEST_CASE(fading_dropout_falls_to_zero_over_the_second_half) {
  BOOST_TEST(near(share_of(dropped_ones(0.5, true, 0.5), 0), 0.5, 0.02));
  BOOST_TEST(near(share_of(dropped_ones(0.5, true, 0.75), 0), 0.25, 0.02));
  BOOST_TEST(share_of(dropped_ones(0.5, true, 1), 1) == 1);
}

BOOST_AUTO_TEST_CASE(a_wrong_graph_is_refused_with_the_op_and_the_shapes) {
  Graph graph;
  Graph other;
  const Value x = features_of(graph, 3);
  BOOST_TEST(refuses<GraphError>([&] { x + dense(x, 4, "layer"); }, {"arithmetic", "[N, 3]", "[N, 4]"}));
  BOOST_TEST(refuses<GraphError>([&] { dense(x, 4, "layer"); }, {"layer/weights", "twice"}));
  BOOST_TEST(refuses<GraphError>([&] { select_columns(x, {3}); }, {"select_columns", "[N, 3]"}));
  BOOST_TEST(refuses<GraphError>([&] { x* features_of(other, 3); }, {"different graphs"}));
  BOOST_TEST(refuses<GraphError>([&] { Executor::for_training(graph, x.id(), 1); }, {"one number"}));
  BOOST_TEST(refuses<GraphError>([&] { Executor::for_training(graph, mean(x).id(), 1); }, {"no trainable parameter"}));
  BOOST_TEST(refuses<GraphError>([&] { predict(graph, relu(x).id(), Matrix(1, 2)); }, {"[N, 3]", "2 columns"}));
}

BOOST_AUTO_TEST_CASE(a_parameter_starts_from_its_path_and_seed_alone) {
  const auto weights = [](std::uint64_t seed, bool after_another_layer) {
    Graph graph("", Random(seed));
    if (after_another_layer) dense(features_of(graph, 3), 2, "other");
    dense(features_of(graph, 3), 2, "layer");
    return *graph.parameters().at("layer/weights").values;
  };
  BOOST_CHECK(weights(1, false) == weights(1, true));
  BOOST_CHECK(weights(1, false) != weights(2, false));
}

BOOST_AUTO_TEST_CASE(an_import_takes_only_what_predicts_and_is_never_trained) {
  Graph source("old/");
  const Value hidden = dropout(dense(features_of(source, 3), 4, "kept"), 0.5);
  dense(hidden, 1, "unused");

  Graph graph("new/");
  const Value imported = graph.import(source, hidden.id());
  BOOST_TEST(graph.nodes().size() == 4);  // the input, weights, bias and affine
  BOOST_TEST(graph.import(source, hidden.id()).id() == imported.id());

  const Executor executor = Executor::for_training(graph, mean(dense(imported, 1, "own")).id(), 1);
  std::vector<std::string> trained;
  for (const NodeId id : executor.trained_parameters()) trained.push_back(graph.node(id).name);
  BOOST_CHECK((trained == std::vector<std::string>{"new/own/weights", "new/own/bias"}));
}

BOOST_AUTO_TEST_CASE(reused_buffers_blocks_and_threads_never_change_a_prediction) {
  Random random(4);
  const Matrix rows = random_matrix(700, 8, random);
  Graph graph;
  const Value early = sigmoid(dense(features_of(graph, 8), 8, "early"));
  Value x = early;
  for (int i = 0; i < 4; ++i) x = x + activate(dense(x, 8, std::to_string(i)), Activation::silu);
  const Value output = x * early;

  // A training executor gives every node a buffer of its own.
  Executor plain = Executor::for_training(graph, mean(output).id(), rows.rows());
  plain.bind(0, rows);
  plain.forward(rows.rows());
  for (const std::size_t threads : {1, 3}) {
    with_threads(threads, [&] { BOOST_CHECK(predict(graph, output.id(), rows) == Matrix(plain.value(output.id()))); });
  }
  BOOST_TEST(predict(graph, output.id(), Matrix(0, 8)).rows() == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
