#include <boost/test/unit_test.hpp>
#include <functional>

#include "adanet/graph/execution/predict.h"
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

  /// Every value of the output gets a different weight, so that a gradient in the wrong place shows.
  Verdict check(Value output, float step = 1e-2F) {
    const Value weights = batch(output.width());
    return gradients_match_differences(mean(output * weights), data, step);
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
