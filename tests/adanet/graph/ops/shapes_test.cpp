#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/graph/layers.h"
#include "adanet/graph/networks.h"
#include "tests/support/checks.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

struct Shapes {
  Graph graph;

  Value of(const Shape& shape) { return graph.input(std::to_string(graph.nodes().size()), shape); }
  Value batched(std::vector<std::size_t> dimensions) { return of({std::move(dimensions), true}); }
  Value fixed(std::vector<std::size_t> dimensions) { return of({std::move(dimensions)}); }
};

std::string shape_text(Value x) { return x.shape().to_string(); }

/// Compares with the standard library on every pair of awkward numbers.
void check_special_values(const std::function<Value(Value, Value)>& op, float (*truth)(float, float)) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  Matrix firsts;
  Matrix seconds;
  const std::array values{0.F, 1.F, -1.F, 0.5F, -2.F, 3.F, -3.F, 1e-30F, 88.F, 95.F, -200.F, infinity, not_a_number};
  for (const float first : values) {
    for (const float second : values) {
      firsts.append({&first, 1, 1});
      seconds.append({&second, 1, 1});
    }
  }
  on_each_instruction_set([&] {
    Graph graph;
    record(graph, {Shape::rows_of(1), Shape::rows_of(1)}, [&](const Values& x) { return Values{op(x[0], x[1])}; });
    const Matrix results = call(graph, default_network, {firsts, seconds}).front();
    for (std::size_t i = 0; i < results.rows(); ++i) {
      const float expected = truth(firsts(i, 0), seconds(i, 0));
      BOOST_TEST((results(i, 0) == expected || near(results(i, 0), expected, 2e-5)),
                 firsts(i, 0) << " and " << seconds(i, 0) << " give " << results(i, 0) << ", not " << expected);
    }
  });
}

BOOST_AUTO_TEST_SUITE(shapes_of_ops)

BOOST_FIXTURE_TEST_CASE(results_have_the_shapes_that_numpy_gives, Shapes) {
  const Value cube = batched({2, 3, 4});
  BOOST_TEST(shape_text(batched({3, 1}) * fixed({5})) == "[N, 3, 5]");
  BOOST_TEST(shape_text(fixed({2, 1}) + fixed({3})) == "[2, 3]");
  BOOST_TEST(shape_text(fixed({3}) + fixed({1, 1})) == "[1, 3]");
  BOOST_TEST(shape_text(layer_norm(fixed({2, 3}), "weights")) == "[2, 3]");
  BOOST_TEST(shape_text(where(batched({1}), 0, fixed({4}))) == "[N, 4]");
  BOOST_TEST(shape_text(sum(cube, 2)) == "[N, 2, 4]");
  BOOST_TEST(shape_text(max(cube, -3, true)) == "[N, 1, 3, 4]");
  BOOST_TEST(shape_text(mean(cube, 0)) == "[2, 3, 4]");
  BOOST_TEST(shape_text(cube - mean(cube, 0, true)) == "[N, 2, 3, 4]");
  BOOST_TEST(shape_text(sum(batched({5}), 1)) == "[N]");
  BOOST_TEST(shape_text(transpose(cube, {0, 3, 1, 2})) == "[N, 4, 2, 3]");
  BOOST_TEST(shape_text(slice(cube, -1, 1, 9, 2)) == "[N, 2, 3, 2]");
  BOOST_TEST(shape_text(matmul(batched({1, 3, 4}), fixed({6, 4, 5}))) == "[N, 6, 3, 5]");
  BOOST_TEST(shape_text(matmul(fixed({7, 3}), cube)) == "[N, 2, 7, 4]");
  BOOST_TEST(shape_text(matmul(cube, fixed({4}))) == "[N, 2, 3]");
  BOOST_TEST(shape_text(project(batched({1, 4}), 6, "one_token")) == "[N, 1, 6]");
  BOOST_TEST(shape_text(attention(batched({2, 6}), "cross", {.heads = 3, .sources = batched({5, 4})})) == "[N, 2, 6]");
}

BOOST_FIXTURE_TEST_CASE(what_would_move_or_mix_up_the_batch_is_refused_with_the_shapes, Shapes) {
  const Value rows = batched({4});
  const Value tokens = batched({4, 4});
  BOOST_TEST(refuses<GraphError>([&] { return rows + tokens; }, {"[N, 4]", "[N, 4, 4]", "as many axes"}));
  BOOST_TEST(refuses<GraphError>([&] { return rows * fixed({3, 4}); }, {"[N, 4]", "[3, 4]"}));
  BOOST_TEST(refuses<GraphError>([&] { where(rows, batched({3}), 0); }, {"where", "[N, 3]"}));
  BOOST_TEST(refuses<GraphError>([&] { transpose(tokens, {1, 0, 2}); }, {"batch must stay first"}));
  BOOST_TEST(refuses<GraphError>([&] { transpose(tokens, {0, 1, 1}); }, {"each axis once"}));
  BOOST_TEST(refuses<GraphError>([&] { slice(rows, 0, 0, 1); }, {"axis 0 of [N, 4] is the batch"}));
  BOOST_TEST(refuses<GraphError>([&] { slice(rows, 1, 3, 2); }, {"at least one position"}));
  BOOST_TEST(refuses<GraphError>([&] { softmax(rows, 0); }, {"is the batch"}));
  BOOST_TEST(refuses<GraphError>([&] { sum(rows, 2); }, {"has no axis 2"}));
  BOOST_TEST(refuses<GraphError>([&] { concat({rows, tokens}); }, {"concat", "differ only along the axis"}));
  BOOST_TEST(refuses<GraphError>([&] { matmul(rows, rows); }, {"matmul", "not the batch"}));
  BOOST_TEST(refuses<GraphError>([&] { matmul(rows, fixed({3, 4, 2})); }, {"matmul", "any batch first"}));
  BOOST_TEST(refuses<GraphError>([&] { matmul(batched({2, 1, 4}), fixed({3, 4, 2})); }, {"must broadcast"}));
  BOOST_TEST(refuses<GraphError>([&] { attention(tokens, "odd", {.heads = 3}); }, {"[N, 4, 4]", "3 heads"}));
}

BOOST_AUTO_TEST_CASE(functions_treat_zero_infinity_and_nan_as_the_standard_library_does) {
  check_special_values([](Value a, Value b) { return power(a, b); }, [](float a, float b) { return std::pow(a, b); });
  check_special_values([](Value a, Value) { return exponential(a); }, [](float a, float) { return std::exp(a); });
  check_special_values([](Value a, Value) { return logarithm(a); }, [](float a, float) { return std::log(a); });
  check_special_values([](Value a, Value) { return sqrt(a); }, [](float a, float) { return std::sqrt(a); });
  const auto larger = [](float a, float b) { return std::isnan(a) || std::isnan(b) ? not_a_number : std::max(a, b); };
  check_special_values([](Value a, Value b) { return maximum(a, b); }, larger);
  check_special_values([](Value a, Value b) { return -minimum(-a, -b); }, larger);
  check_special_values([](Value a, Value b) { return max(concat({a, b}), 1); }, larger);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
