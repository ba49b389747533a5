#include "adanet/graph/ops/forest.h"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <limits>
#include <set>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/execution/serving_graph.h"
#include "adanet/graph/op_table.h"
#include "adanet/graph/timing/estimate.h"
#include "adanet/kernels/tree_lanes.h"
#include "tests/support/checks.h"
#include "tests/support/instruction_sets.h"

namespace adanet {
namespace {

constexpr float missing = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr auto split = ForestTables::split;
constexpr auto leaf = ForestTables::leaf;

Matrix run(const ForestTables& tables, const Matrix& rows) {
  Graph graph;
  return predict(graph, forest(graph.input(features_input, Shape::rows_of(rows.columns())), tables).id(), rows);
}

/// Gives 0 for a row that goes left, and 1 for one that goes right.
ForestTables stump(float threshold, bool missing_go_left) {
  return {
      .base = {0}, .nodes = {split(0, missing_go_left), leaf(0), leaf(1)}, .thresholds = {threshold}, .leaves = {0, 1}};
}

/// A tree that is one leaf, then: x₀ ≤ 1 ? (x₁ ≤ −2 ? leaf 0 : leaf 1) : leaf 2.
ForestTables two_trees() {
  return {.base = {100, 200},
          .nodes = {leaf(0), split(0, true), split(1, false), leaf(2), leaf(0), leaf(1)},
          .thresholds = {1, -2},
          .leaves = {1, 2, 10, 20, 30, 40}};
}

/// Trees of the given numbers of splits over some columns, whose leaves share fifty rows.
ForestTables random_forest(const std::vector<std::size_t>& sizes, std::size_t outputs, Random& random,
                           std::size_t columns = 3, std::size_t thresholds = 9) {
  ForestTables tables{.base = std::vector<float>(outputs, 1), .leaves = std::vector<float>(50 * outputs)};
  for (float& value : tables.leaves) value = static_cast<float>(random.normal());
  for (std::size_t splits : sizes) {
    for (std::size_t open = 1; open > 0; --open) {
      if (splits > 0 && (open == 1 || random.below(4) > 0)) {
        tables.nodes.push_back(split(static_cast<std::int32_t>(random.below(columns)), random.below(2) == 0));
        tables.thresholds.push_back(static_cast<float>(random.below(thresholds)) - 4);
        --splits;
        open += 2;
      } else {
        tables.nodes.push_back(leaf(static_cast<std::int32_t>(random.below(50))));
      }
    }
  }
  return tables;
}

/// The tables' own definition, one node at a time.
std::vector<float> follow(const ForestTables& tables, std::span<const float> row) {
  std::vector<float> sums = tables.base;
  auto threshold = tables.thresholds.begin();
  for (std::size_t i = 0, wanted = 0, promised = 1; i < tables.nodes.size(); ++i) {
    if (i == promised) wanted = promised++;
    const std::int32_t node = tables.nodes[i];
    if (!ForestTables::is_leaf(node)) {
      const float value = row[ForestTables::column(node)];
      const bool left = std::isnan(value) ? ForestTables::missing_go_left(node) : value <= *threshold;
      if (i == wanted) wanted = promised + (left ? 0 : 1);
      ++threshold;
      promised += 2;
    } else if (i == wanted) {
      for (std::size_t k = 0; k < sums.size(); ++k)
        sums[k] += tables.leaves[ForestTables::leaf_row(node) * sums.size() + k];
    }
  }
  return sums;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(forest_op)

BOOST_AUTO_TEST_CASE(a_value_at_most_the_threshold_goes_left) {
  const Matrix rows{{-infinity}, {-3}, {-2}, {std::nextafter(-2.F, 0.F)}, {5}, {infinity}};
  BOOST_CHECK((run(stump(-2, true), rows) == Matrix{{0}, {0}, {0}, {1}, {1}, {1}}));
  BOOST_CHECK((run(stump(-0.F, true), {{0.F}, {-0.F}, {1e-30F}}) == Matrix{{0}, {0}, {1}}));
}

BOOST_AUTO_TEST_CASE(a_missing_value_goes_the_way_of_its_split_even_at_infinite_thresholds) {
  BOOST_CHECK((run(stump(infinity, false), {{missing}, {-missing}, {infinity}}) == Matrix{{1}, {1}, {0}}));
  BOOST_CHECK((run(stump(-infinity, true), {{missing}, {-infinity}, {0}}) == Matrix{{0}, {0}, {1}}));
}

BOOST_AUTO_TEST_CASE(the_result_is_the_base_plus_a_leaf_of_each_tree) {
  const Matrix rows{{0, -5}, {0, 0}, {2, -5}, {missing, missing}};
  BOOST_CHECK((run(two_trees(), rows) == Matrix{{102, 204}, {111, 222}, {131, 242}, {111, 222}}));
}

BOOST_AUTO_TEST_CASE(a_served_row_gets_exactly_the_defined_sums_on_both_sides_of_every_limit_of_the_lanes) {
  struct Case {
    std::size_t columns;
    std::size_t thresholds;
    std::size_t most_splits;
    std::size_t outputs;
    bool has_lanes;
  };
  // A column has two keys, one for each way that missing values go.
  const std::vector<Case> cases{{3, 9, 255, 1, true},   {3, 9, 256, 1, false}, {1, 255, 99, 3, true},
                                {1, 256, 99, 1, false}, {12, 9, 40, 32, true}, {20, 9, 40, 33, false},
                                {21, 9, 40, 1, true},   {40, 9, 40, 1, true},  {52, 9, 40, 1, true},
                                {90, 9, 40, 2, true},   {128, 9, 99, 1, true}, {129, 9, 99, 1, false}};
  Random random(2);
  for (const Case& each : cases) {
    BOOST_TEST_INFO_SCOPE("case " << &each - cases.data());
    std::vector<std::size_t> sizes{0, each.most_splits};
    while (sizes.size() < 150) sizes.push_back(random.below(each.most_splits));
    const ForestTables tables = random_forest(sizes, each.outputs, random, each.columns, each.thresholds);
    Matrix rows(20, each.columns);
    for (float& value : rows.flat())
      value = random.below(5) == 0 ? missing : static_cast<float>(random.below(2 * each.thresholds + 1)) / 2 - 4.5F;
    rows(0, 0) = infinity;
    Matrix expected;
    for (std::size_t row = 0; row < rows.rows(); ++row) expected.append(repeat_row(follow(tables, rows.row(row)), 1));
    testing::on_each_instruction_set([&] {
      Graph graph;
      const NodeId output = forest(graph.input(features_input, Shape::rows_of(each.columns)), tables).id();
      const ServingGraph served(graph, {&output, 1});
      const bool has_lanes = served.graph.node(served.output).op->type() == "forest_in_lanes";
      BOOST_TEST(has_lanes == (each.has_lanes && kernels::has_tree_lanes()));
      BOOST_CHECK(predict(served.graph, served.output, rows) == expected);
    });
  }
}

BOOST_AUTO_TEST_CASE(small_and_large_trees_give_exactly_the_defined_sums_in_tiles_and_row_by_row) {
  Random random(1);
  Matrix rows(64 + 7, 3);
  for (float& value : rows.flat())
    value = random.below(5) == 0 ? missing : static_cast<float>(random.below(19)) / 2 - 4.5F;
  std::vector<std::size_t> sizes{0, 1, 600, 90};
  sizes.resize(19, 12);
  for (const std::size_t outputs : {1, 3, 21}) {
    const ForestTables tables = random_forest(sizes, outputs, random);
    Matrix expected(rows.rows(), outputs);
    for (std::size_t row = 0; row < rows.rows(); ++row) {
      std::ranges::copy(follow(tables, rows.row(row)), expected.row(row).begin());
    }
    testing::on_each_instruction_set([&] { BOOST_CHECK(run(tables, rows) == expected); });
  }
}

BOOST_AUTO_TEST_CASE(an_op_made_from_its_attributes_gives_the_same_results) {
  Random random(2);
  Matrix rows(40, 3);
  for (float& value : rows.flat()) value = static_cast<float>(random.uniform(-5, 5));
  for (const std::size_t outputs : {1, 2}) {
    Graph graph;
    const Value x = graph.input(features_input, Shape::rows_of(3));
    const Value original = forest(x, random_forest({20, 0, 30}, outputs, random));
    const Attributes attributes = graph.node(original.id()).op->attributes();
    const Value loaded = graph.apply(OpTable::built_in().make("forest", attributes), {x});
    BOOST_CHECK(predict(graph, loaded.id(), rows) == predict(graph, original.id(), rows));
  }
}

BOOST_AUTO_TEST_CASE(rounding_leaves_a_large_forest_few_distinct_values_near_the_old_ones) {
  Random random(3);
  ForestTables tables{.leaves = std::vector<float>(30'000)};
  for (float& value : tables.leaves) value = static_cast<float>(0.01 * random.normal());
  const std::vector<double> before(tables.leaves.begin(), tables.leaves.end());
  tables.round_leaves();
  BOOST_TEST(testing::near(tables.leaves, before, 0.01 / 25));
  BOOST_TEST(std::set(tables.leaves.begin(), tables.leaves.end()).size() < 256U);
}

BOOST_AUTO_TEST_CASE(rounding_keeps_the_small_values_of_a_skewed_target_apart) {
  Random random(4);
  ForestTables tables{.leaves = std::vector<float>(30'000)};
  // Half of these lie within 1 of the lowest, and their standard deviation is about 50.
  for (float& value : tables.leaves) value = static_cast<float>(std::exp(2 * random.normal()) - 7);
  const std::vector<float> before = tables.leaves;
  tables.round_leaves();
  BOOST_CHECK(tables.leaves != before);
  BOOST_CHECK(std::ranges::equal(tables.leaves, before, [](float a, float b) { return std::abs(a - b) < 0.02; }));
}

BOOST_AUTO_TEST_CASE(inconsistent_tables_are_refused) {
  const auto check_refused = [](const auto& damage) {
    ForestTables tables = two_trees();
    damage(tables);
    BOOST_CHECK_THROW(run(tables, {{0, 0}}), GraphError);
  };
  check_refused([](ForestTables& tables) { tables.base.clear(); });
  check_refused([](ForestTables& tables) { tables.leaves.pop_back(); });
  check_refused([](ForestTables& tables) { tables.nodes.pop_back(); });
  check_refused([](ForestTables& tables) { tables.nodes[0] = leaf(3); });
  check_refused([](ForestTables& tables) { tables.nodes[0] = std::numeric_limits<std::int32_t>::min(); });
  check_refused([](ForestTables& tables) { tables.nodes[1] = split(2, false); });
  check_refused([](ForestTables& tables) { tables.thresholds.pop_back(); });
  check_refused([](ForestTables& tables) { tables.thresholds.push_back(0); });
  check_refused([](ForestTables& tables) { tables.thresholds[0] = missing; });
  BOOST_CHECK_THROW(OpTable::built_in().make("forest", {}), GraphError);
}

BOOST_AUTO_TEST_CASE(a_batchs_estimate_follows_the_pace_of_sweeps_and_not_that_of_products) {
  Random random(1);
  Graph graph;
  const ForestTables tables = random_forest(std::vector<std::size_t>(100, 15), 1, random);
  const NodeId sums = forest(graph.input(features_input, Shape::rows_of(3)), tables).id();
  const auto time = [&](Pace pace) { return estimate_time(graph, {&sums, 1}, pace).in_batch; };
  BOOST_TEST(time({.in_vectors = 2}) == time({}));
  BOOST_TEST(time({.in_sweeps = 2}) > 1.8 * time({}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace adanet
