#include "subnetworks/monotone/drift.h"

#include <boost/test/unit_test.hpp>
#include <functional>

#include "adanet/graph/layers.h"
#include "adanet/graph/ops/features/interpolation.h"
#include "adanet/graph/ops/forest.h"
#include "subnetworks/monotone/restraints.h"
#include "tests/support/checks.h"
#include "tests/support/reversals.h"

namespace adanet::testing {
namespace {

/// Of a value of two features, as the first rises: "+", "-", "0" or "?" for each number.
std::string proved_of(const std::function<Value(Value, Value)>& formula) {
  Graph graph;
  const Value features = graph.input(features_input, Shape::rows_of(2));
  const Value result = formula(select_columns(features, {0}), select_columns(features, {1}));
  std::string signs;
  for (const Drift drift : drifts_of(graph, result.id(), Drifts{{.up = true}, {}}))
    signs += std::string_view("0+-?").at((drift.up ? 1 : 0) + (drift.down ? 2 : 0));
  return signs;
}

/// One op of any kind on some of the values, which each have two numbers.
Value random_op(std::span<const Value> values, Random& random) {
  const Value a = values[random.below(values.size())];
  const Value b = values[random.below(values.size())];
  const auto number = [&] { return static_cast<float>(random.below(4)) - 1; };
  const auto fixed = [&](const Shape& shape) {
    std::vector<float> numbers(shape.size());
    std::ranges::generate(numbers, number);
    return constant(a.graph(), shape, numbers);
  };
  const Matrix knots{{-1, -1}, {0, 0.5}, {1, 2}};
  const std::vector<std::function<Value()>> ops{
      [&] { return a + b; },
      [&] { return a - b; },
      [&] { return a * b; },
      [&] { return fixed({{2}}) * a; },
      [&] { return a / (fixed({{2}}) + 0.5); },
      [&] { return 1 / a; },
      [&] { return minimum(a, b); },
      [&] { return maximum(a, number()); },
      [&] { return greater(a, b); },
      [&] { return where(greater(a, 0), b, a); },
      [&] { return activate(a, static_cast<Activation>(random.below(names_of(Activation()).size()))); },
      [&] { return logarithm(a); },
      [&] { return sqrt(a); },
      [&] { return is_missing(a); },
      [&] { return softmax(a); },
      [&] { return affine(a, fixed({{2, 2}}), fixed({{2}})); },
      [&] { return reshape(matmul(fixed({{2, 2}}) * -1, reshape(a, {2, 1})), {2}); },
      [&] { return concat({max(a, 1, true), slice(b, 1, 1, 2)}); },
      [&] { return sum(a, 1, true) + fixed({{2}}); },
      [&] { return weighted_sum({a, b}, {number(), number()}); },
      [&] { return standardize(a, {1, 0}, {number(), number()}, 3); },
      [&] { return piecewise_linear(a, knots, Matrix{{0, 0}, {number(), number()}, {2, -1}}); },
      [&] { return interpolated_embedding(a, fixed({{5, 1}}), {{-1, 0, 1}, {0, 1}}); },
      [&] {
        const auto leaf = ForestTables::leaf;
        return forest(
            a, {.base = {0, 0},
                .nodes = {ForestTables::split(0, true), leaf(0), ForestTables::split(1, false), leaf(1), leaf(2)},
                .thresholds = {0.3F, -0.2F},
                .leaves = {number(), number(), number(), number(), number(), number()}});
      }};
  return ops[random.below(ops.size())]();
}

}  // namespace

BOOST_AUTO_TEST_SUITE(monotone_proofs)

BOOST_AUTO_TEST_CASE(signs_follow_through_sums_fixed_factors_and_rising_functions) {
  BOOST_TEST(proved_of([](Value x, Value y) { return concat({x + y, y - x, y * y, x * y, x / -2, x - x}); }) ==
             "+-0?-?");
  BOOST_TEST(proved_of([](Value x, Value) { return concat({relu(x), activate(x, Activation::silu)}); }) == "+?");
  BOOST_TEST(proved_of([](Value x, Value y) { return where(greater(y, 0), x, exponential(x)); }) == "+");
  BOOST_TEST(proved_of([](Value x, Value y) {
               const Value weights = exponential(normal_parameter(x.graph(), "weights", {{1, 2}}, 1));
               return matmul(x, weights) + dense(y, 2, "free");
             }) == "++");
}

BOOST_AUTO_TEST_CASE(a_number_that_takes_the_place_of_nan_is_out_of_order) {
  BOOST_TEST(proved_of([](Value x, Value) { return logarithm(x) + 1; }) == "+");
  BOOST_TEST(proved_of([](Value x, Value) { return standardize(logarithm(x), {0}, {1}); }) == "?");
}

BOOST_AUTO_TEST_CASE(no_row_contradicts_what_is_proved_of_a_random_graph) {
  const Schema schema{.features = {{.monotone = Trend::increasing}, {}}};
  Random random(3);
  Matrix rows(200, 2);
  for (float& value : rows.flat()) value = static_cast<float>(random.normal());
  int proved_to_move = 0;
  for (int trial = 0; trial < 400; ++trial) {
    Graph graph;
    std::vector<Value> values{graph.input(features_input, Shape::rows_of(2))};
    for (int op = 0; op <= trial % 5; ++op) values.push_back(random_op(std::span(values).last(op > 0 ? 2 : 1), random));
    const Value result = select_columns(values.back(), {trial % 2});
    const Drift drift = drifts_of(graph, result.id(), schema).front();
    BOOST_TEST_INFO_SCOPE("trial " << trial);
    if (!drift.down) BOOST_TEST(worst_reversal(graph, result.id(), schema, rows) <= rounding_reversal);
    if (!drift.up) BOOST_TEST(worst_reversal(graph, (-result).id(), schema, rows) <= rounding_reversal);
    proved_to_move += drift.up != drift.down ? 1 : 0;
  }
  BOOST_TEST(proved_to_move > 60);
}

BOOST_AUTO_TEST_CASE(restraints_move_parameters_to_the_nearest_that_are_allowed) {
  Graph graph("scope/");
  const Value weights = graph.parameter("weights", {{3}}, {-1, 0.5, 3});
  keep_between(graph, "weights", {0, 0, 0}, {1, 1, 1});
  const Value table = graph.parameter("table", {{6, 1}}, {9, 1, 5, 3, 1, 4});
  keep_rising(graph, "table", std::array{RowRange{1, 5}});
  Restraints(graph).enforce();
  BOOST_TEST(near(*graph.parameter(weights.id()).values, {0, 0.5, 1}));
  BOOST_TEST(near(*graph.parameter(table.id()).values, {9, 1, 3, 3, 3, 4}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace adanet::testing
