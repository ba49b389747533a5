#include <boost/test/unit_test.hpp>
#include <functional>
#include <numeric>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/executor.h"
#include "adanet/graph/layers.h"
#include "adanet/graph/op.h"
#include "adanet/graph/ops.h"
#include "tests/support/gradients.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

constexpr std::size_t rows = 6;

/// Makes trainable values to feed an op with, and checks the gradients that reach them.
struct Bench {
  Random random{3};
  Graph graph;
  Matrix data = random_matrix(rows, 3, random);
  Value features = graph.input(features_input, Shape::rows_of(3));

  Value parameter(const Shape& shape, double low = -1, double high = 1) {
    const Matrix values = random_matrix(1, shape.size(), random, low, high);
    return graph.parameter(std::to_string(graph.nodes().size()), shape,
                           Floats(values.flat().begin(), values.flat().end()));
  }

  /// Each cell is a parameter of its own, between 0.5 and 1.5 in size: away from kinks and from division by zero.
  Value batch(std::size_t width) {
    for (std::size_t row = 0; row < rows; ++row) data(row, 0) = static_cast<float>(row);
    const Value cells = parameter({{rows, width}}, 0.5, 1.5);
    for (float& cell : *graph.parameter(cells.id()).values) cell *= random.below(2) == 0 ? 1.F : -1.F;
    return embedding(select_columns(features, {0}), cells, {rows});
  }

  Value batch_of(const std::vector<std::size_t>& dimensions) {
    return reshape(batch(Shape{dimensions}.size()), dimensions);
  }

  /// Every value of the output gets a different weight, so that a gradient in the wrong place shows.
  Verdict check(Value output, float step = 1e-2F) {
    const Value flat = output.shape().batched ? reshape(output, {output.width()}) : for_each_row(output, features);
    return gradients_match_differences(mean(flat * batch(output.width())), data, step);
  }
};

void check_gradients(const std::function<Value(Bench&)>& build, float step = 1e-2F) {
  on_each_instruction_set([&] {
    Bench bench;
    BOOST_TEST(bench.check(build(bench), step));
  });
}

/// Doubles its input, but claims a slope a little off.
class WrongSlope final : public Op {
 public:
  std::string_view type() const override { return "wrong_slope"; }
  Shape output_shape(std::span<const Shape> inputs) const override { return inputs[0]; }
  void forward(const Forward& pass) const override {
    std::ranges::transform(pass.inputs[0].flat(), pass.output.data, [](float x) { return 2 * x; });
  }
  bool differentiable(std::size_t /*input*/) const override { return true; }
  void backward(const Backward& pass) const override {
    std::ranges::transform(pass.output_gradient.flat(), pass.input_gradients[0].data,
                           [](float x) { return 2.05F * x; });
  }
};

BOOST_AUTO_TEST_SUITE(gradients)

BOOST_FIXTURE_TEST_CASE(the_check_itself_notices_a_slightly_wrong_gradient, Bench) {
  BOOST_TEST(!check(graph.apply(std::make_shared<WrongSlope>(), {batch(3)})));
}

BOOST_AUTO_TEST_CASE(every_activation_matches_differences) {
  for (std::size_t index = 0; index < names_of(Activation{}).size(); ++index) {
    BOOST_TEST_CONTEXT(names_of(Activation{}).at(index)) {
      check_gradients([&](Bench& b) { return activate(b.batch(7) * 2, static_cast<Activation>(index)); });
    }
  }
}

BOOST_AUTO_TEST_CASE(arithmetic_matches_differences_under_every_broadcast) {
  using Operation = std::function<Value(Value, Value)>;
  for (const Operation& apply : std::vector<Operation>{std::plus(), std::minus(), std::multiplies(), std::divides()}) {
    // A width equal to the number of rows could hide a broadcast along the wrong side.
    for (const std::size_t width : {std::size_t{1}, rows, std::size_t{19}}) {
      check_gradients([&](Bench& b) { return apply(b.batch(width), b.batch(width)); });
      for (const Shape& small : {Shape{}, Shape{{1}}, Shape{{width}}}) {
        BOOST_TEST_CONTEXT("width " << width << " with " << small.to_string()) {
          const auto side = [&](Bench& b) { return b.parameter(small, 0.8, 1.5); };
          const auto row = [&](Bench& b) { return b.parameter({{width}}, 0.8, 1.5); };
          check_gradients([&](Bench& b) { return apply(b.batch(width), side(b)); });
          check_gradients([&](Bench& b) { return apply(side(b), b.batch(width)); });
          check_gradients([&](Bench& b) { return for_each_row(apply(row(b), side(b)), b.features); });
          check_gradients([&](Bench& b) { return for_each_row(apply(side(b), row(b)), b.features); });
        }
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(sides_of_any_rank_get_the_sum_over_their_repeats) {
  check_gradients([](Bench& b) { return b.batch_of({2, 3, 4}) * b.parameter({{3, 4}}); });
  check_gradients([](Bench& b) { return b.batch_of({3, 1}) * b.parameter({{19}}); });
  check_gradients([](Bench& b) { return b.parameter({{1, 2, 1, 4}}) / b.batch_of({2, 3, 4}); });
  check_gradients([](Bench& b) { return b.batch_of({2, 1, 3}) - b.batch_of({1, 4, 1}); });
  check_gradients([](Bench& b) { return b.parameter({{2, 1}}) * b.parameter({{3}}); });
}

BOOST_AUTO_TEST_CASE(functions_of_each_value_match_differences) {
  const auto positive = [](Bench& b) { return power(b.batch(5), 2) + 0.5; };
  check_gradients([](Bench& b) { return exponential(b.batch(19)); });
  check_gradients([&](Bench& b) { return logarithm(positive(b)); });
  check_gradients([&](Bench& b) { return sqrt(positive(b)); });
  check_gradients([](Bench& b) { return power(b.batch(5), 3) + power(b.batch(5), -1); });
  check_gradients([&](Bench& b) { return power(positive(b), b.parameter({{5}})); });
  check_gradients([](Bench& b) { return sigmoid(exponential(b.parameter({{2, 3}}))); });
}

// The small side lies within ±0.4, and so never near the other.
BOOST_AUTO_TEST_CASE(choices_pass_the_gradient_to_the_side_that_was_chosen) {
  const auto small = [](Bench& b) { return b.parameter({{4}}, -0.4, 0.4); };
  check_gradients([&](Bench& b) { return minimum(b.batch(4), small(b)); });
  check_gradients([&](Bench& b) { return maximum(small(b), b.batch_of({3, 4})); });
  check_gradients([&](Bench& b) { return where(greater(slice(b.features, 1, 1, 2), 0), b.batch(4), small(b)); });
}

BOOST_FIXTURE_TEST_CASE(no_gradient_flows_through_stop_gradient, Bench) {
  const Value x = parameter({{1}}, 3, 3);
  Executor executor = Executor::for_training(graph, mean(x * stop_gradient(x * x)).id(), 1);
  TrainingStep training;
  executor.forward(1, &training);
  executor.backward();
  BOOST_TEST(executor.gradient(x.id())(0, 0) == 9);
}

BOOST_AUTO_TEST_CASE(rearranging_ops_match_differences) {
  check_gradients([](Bench& b) { return transpose(b.batch_of({2, 3, 4}), {0, 3, 1, 2}); });
  check_gradients([](Bench& b) { return swapaxes(b.batch_of({2, 3, 17}), 1, 2); });
  check_gradients([](Bench& b) { return swapaxes(reshape(b.parameter({{6}}), {2, 3}), 0, 1); });
  check_gradients([](Bench& b) { return slice(b.batch_of({5, 3}), 1, 1, 5, 2); });
  check_gradients([](Bench& b) { return concat({b.batch_of({2, 1, 3}), b.batch_of({2, 4, 3})}, 2); });
  check_gradients([](Bench& b) { return concat({b.parameter({{2, 3}}), b.parameter({{1, 3}})}, 0); });
  check_gradients([](Bench& b) {
    const Value x = b.batch(6);
    return reshape(reshape(x, {2, 3}) * reshape(sigmoid(x), {2, 3}), {6}) + x;
  });
}

BOOST_AUTO_TEST_CASE(ops_along_an_axis_match_differences) {
  // The steps keep each maximum clear of the rest, and the signs put it in different places.
  const auto with_clear_maxima = [](Bench& b) {
    Floats steps(rows * 24);
    std::iota(steps.begin(), steps.end(), 0.F);
    b.random.shuffle(std::span(steps));
    const Value table = constant(b.graph, {{rows, 24}}, steps);
    return b.batch_of({2, 3, 4}) * 0.3 + reshape(embedding(select_columns(b.features, {0}), table, {rows}), {2, 3, 4});
  };
  for (const int axis : {0, 1, 2, -1}) {
    BOOST_TEST_INFO_SCOPE("axis " << axis);
    check_gradients([=](Bench& b) { return sum(b.batch_of({2, 3, 4}), axis); });
    check_gradients([=](Bench& b) { return mean(b.batch_of({2, 3, 4}), axis, true); });
    check_gradients([=](Bench& b) { return max(with_clear_maxima(b), axis); }, 0.1F);
    if (axis != 0) check_gradients([=](Bench& b) { return softmax(b.batch_of({2, 3, 4}), axis); });
  }
}

BOOST_AUTO_TEST_CASE(matmul_matches_differences_however_its_stacks_broadcast) {
  check_gradients([](Bench& b) { return matmul(b.batch(3), b.parameter({{3, 2}})); });
  check_gradients([](Bench& b) { return matmul(b.batch_of({2, 3}), b.parameter({{3}})); });
  check_gradients([](Bench& b) { return matmul(b.batch_of({2, 3, 4}), b.batch_of({2, 4, 5})); });
  check_gradients([](Bench& b) { return matmul(b.batch_of({2, 3, 2, 4}), b.parameter({{3, 4, 2}})); });
  check_gradients([](Bench& b) { return matmul(b.batch_of({1, 1, 4}), b.parameter({{3, 4, 1}})); });
  check_gradients([](Bench& b) { return matmul(b.parameter({{2, 3}}), b.batch_of({3, 4})); });
  check_gradients([](Bench& b) { return matmul(b.parameter({{2, 1, 2, 3}}), b.parameter({{4, 3, 2}})); });
  check_gradients([](Bench& b) { return project(b.batch_of({3, 4}), 2, "tokens"); });
}

BOOST_AUTO_TEST_CASE(a_value_used_several_times_gets_the_sum_of_its_gradients) {
  check_gradients([](Bench& b) {
    const Value x = b.batch(4);
    const Value shared = b.parameter({{4}});
    return concat({x * x + sigmoid(x), x * shared + shared, x, x});
  });
}

BOOST_AUTO_TEST_CASE(affine_matches_differences) {
  for (const std::size_t inputs : {1, 9}) {
    for (const std::size_t outputs : {1, 3, 17}) {
      check_gradients([&](Bench& b) {
        return affine(b.batch(inputs), b.parameter({{inputs, outputs}}), b.parameter({{outputs}}));
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(softmax_matches_differences) {
  for (const std::size_t classes : {2, 19}) check_gradients([&](Bench& b) { return softmax(b.batch(classes)); });
}

BOOST_AUTO_TEST_CASE(dropout_matches_differences) {
  check_gradients([](Bench& b) { return dropout(b.batch(11), 0.4); });
}

BOOST_AUTO_TEST_CASE(column_ops_match_differences) {
  check_gradients([](Bench& b) { return concat({b.batch(2), b.features, b.batch(5)}); });
  check_gradients([](Bench& b) { return select_columns(b.batch(5), {4, 0, 4, 2}); });
  check_gradients([](Bench& b) { return for_each_row(b.parameter({{2, 3}}), b.features); });
}

BOOST_AUTO_TEST_CASE(reductions_match_differences) {
  check_gradients([](Bench& b) { return weighted_sum({b.batch(3), b.features, b.batch(3)}, {0.5, 3, -2}); });
  check_gradients([](Bench& b) {
    const Value x = b.batch(3);
    return x - mean(x * x) + mean(b.parameter({{2, 2}}));
  });
}

BOOST_AUTO_TEST_CASE(embedding_matches_differences_with_repeated_and_unknown_codes) {
  check_gradients([](Bench& b) {
    const Matrix codes{{0, 1}, {2, 1}, {2, 0}, {7, 1}, {not_a_number, -1}, {1, 1}};
    for (std::size_t row = 0; row < rows; ++row) std::ranges::copy(codes.row(row), &b.data(row, 1));
    return embedding(select_columns(b.features, {1, 2}), b.parameter({{5, 3}}), {3, 2});
  });
}

BOOST_AUTO_TEST_CASE(periodic_embedding_matches_differences) {
  for (const std::size_t outputs : {1, 3, 8}) {
    for (const std::size_t waves : {1, 5, 18}) {
      const auto build = [&](Bench& b) {
        return periodic_embedding(select_columns(b.features, {1, 2}), b.parameter({{2, waves}}),
                                  b.parameter({{2, waves}}), b.parameter({{2, outputs, waves}}));
      };
      check_gradients(build, 4e-3F);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_deep_network_matches_differences) {
  check_gradients([](Bench& b) {
    const Value hidden = activate(dense(b.batch(4), 6, "first"), Activation::tanh);
    return dense(hidden + dense(hidden, 6, "value") * sigmoid(dense(hidden, 6, "gate")), 2, "logits");
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
