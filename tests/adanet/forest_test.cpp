#include "adanet/graph/ops/forest.h"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <limits>

#include "adanet/graph/op_table.h"
#include "adanet/graph/predict.h"

namespace adanet {
namespace {

constexpr float gap = std::numeric_limits<float>::quiet_NaN();
constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr auto split = ForestTables::split;
constexpr auto leaf = ForestTables::leaf;

Matrix run(const ForestTables& tables, const Matrix& rows) {
  Graph graph;
  return predict(graph, forest(graph.input(features_input, Shape::rows_of(rows.columns())), tables).id(), rows);
}

/// Gives 0 for a row that goes left, and 1 for one that goes right.
ForestTables stump(float threshold, bool gaps_go_left) {
  return {
      .base = {0}, .nodes = {split(0, gaps_go_left), leaf(0), leaf(1)}, .thresholds = {threshold}, .leaves = {0, 1}};
}

/// A tree that is one leaf, then: x₀ ≤ 1 ? (x₁ ≤ −2 ? leaf 0 : leaf 1) : leaf 2.
ForestTables two_trees() {
  return {.base = {100, 200},
          .nodes = {leaf(0), split(0, true), split(1, false), leaf(2), leaf(0), leaf(1)},
          .thresholds = {1, -2},
          .leaves = {1, 2, 10, 20, 30, 40}};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(forest_op)

BOOST_AUTO_TEST_CASE(a_value_at_most_the_threshold_goes_left) {
  const Matrix rows{{-infinity}, {-3}, {-2}, {std::nextafter(-2.F, 0.F)}, {5}, {infinity}};
  BOOST_CHECK((run(stump(-2, true), rows) == Matrix{{0}, {0}, {0}, {1}, {1}, {1}}));
  BOOST_CHECK((run(stump(-0.F, true), {{0.F}, {-0.F}, {1e-30F}}) == Matrix{{0}, {0}, {1}}));
}

BOOST_AUTO_TEST_CASE(a_gap_goes_the_way_of_its_split_even_at_infinite_thresholds) {
  BOOST_CHECK((run(stump(infinity, false), {{gap}, {-gap}, {infinity}}) == Matrix{{1}, {1}, {0}}));
  BOOST_CHECK((run(stump(-infinity, true), {{gap}, {-infinity}, {0}}) == Matrix{{0}, {0}, {1}}));
}

BOOST_AUTO_TEST_CASE(the_result_is_the_base_plus_a_leaf_of_each_tree) {
  const Matrix rows{{0, -5}, {0, 0}, {2, -5}, {gap, gap}};
  BOOST_CHECK((run(two_trees(), rows) == Matrix{{102, 204}, {111, 222}, {131, 242}, {111, 222}}));
}

BOOST_AUTO_TEST_CASE(a_row_gets_the_same_result_in_any_batch) {
  Random random(1);
  Matrix rows(29, 2);
  for (float& value : rows.flat()) value = random.below(5) == 0 ? gap : static_cast<float>(random.uniform(-4, 4));
  const Matrix together = run(two_trees(), rows);
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    BOOST_CHECK(run(two_trees(), Matrix(rows.view().slice(row, 1))) == Matrix(together.view().slice(row, 1)));
  }
}

BOOST_AUTO_TEST_CASE(an_op_made_from_its_attributes_gives_the_same_results) {
  Graph graph;
  const Value x = graph.input(features_input, Shape::rows_of(2));
  const Value original = forest(x, two_trees());
  const Attributes attributes = graph.node(original.id()).op->attributes();
  const Value loaded = graph.apply(OpTable::built_in().make("forest", attributes), {x});
  const Matrix rows{{0, -5}, {2, 0}, {gap, gap}};
  BOOST_CHECK(predict(graph, loaded.id(), rows) == predict(graph, original.id(), rows));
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
  check_refused([](ForestTables& tables) { tables.thresholds[0] = gap; });
  BOOST_CHECK_THROW(OpTable::built_in().make("forest", {}), GraphError);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace adanet
