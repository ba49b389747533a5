#include "adanet/graph/execution/serving_graph.h"

#include <boost/test/unit_test.hpp>
#include <functional>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/layers.h"
#include "adanet/graph/op.h"
#include "adanet/graph/ops.h"
#include "tests/support/checks.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

/// The stored graph's results in a batch must be the served one's to the bit, in a batch and for each row alone.
void check_served_alike(std::size_t columns, const std::function<Value(Value)>& build) {
  Random random(columns);
  const Matrix rows = random_matrix(9, columns, random);
  on_each_instruction_set([&] {
    Graph graph;
    const NodeId output = build(graph.input(features_input, Shape::rows_of(columns))).id();
    const Matrix expected = predict(graph, output, rows);
    const ServingGraph served(graph, {&output, 1});
    BOOST_CHECK(predict(served.graph, served.output, rows) == expected);
    Matrix alone;
    for (std::size_t row = 0; row < rows.rows(); ++row)
      alone.append(predict(served.graph, served.output, rows.view().slice(row, 1)));
    BOOST_CHECK(alone == expected);
  });
}

BOOST_AUTO_TEST_SUITE(serving_graph)

BOOST_AUTO_TEST_CASE(a_dense_layer_gives_a_row_alone_what_it_does_in_a_batch) {
  for (const std::size_t inputs : {1, 7, 300}) {
    for (const std::size_t width : {2, 8, 37, 64, 129, 200}) {
      BOOST_TEST_INFO_SCOPE(inputs << " to " << width);
      check_served_alike(inputs, [&](Value x) {
        const Value first = relu(dense(x, width, "first", {Initialization::scaled}));
        return activate(dense(first, width, "second"), Activation::silu);
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(weights_are_read_in_16_bits_only_if_that_changes_none) {
  // The last weight takes 11 bits, 12 bits, more range, and less.
  for (const float last : {2047.F / 2048, 2049.F / 2048, 131072.F, 1e-9F}) {
    check_served_alike(5, [&](Value x) {
      std::vector<float> weights(5 * 70);
      for (std::size_t i = 0; i < weights.size(); ++i) weights[i] = i < 5 * 70 - 70 ? 0 : static_cast<float>(i % 9) / 8;
      weights.back() = last;
      return affine(x, constant(x.graph(), {{5, 70}}, weights), constant(x.graph(), {{70}}, std::vector<float>(70)));
    });
  }
}

BOOST_AUTO_TEST_CASE(a_periodic_embedding_gives_a_row_alone_what_it_does_in_a_batch) {
  for (const std::size_t columns : {1, 16, 21}) {
    for (const std::size_t outputs : {1, 3, 8}) {
      check_served_alike(columns, [&](Value x) {
        const auto drawn = [&](const char* path, const Shape& shape) {
          return normal_parameter(x.graph(), path, shape, 1);
        };
        return periodic_embedding(x, drawn("frequencies", {{columns, 5}}), drawn("phases", {{columns, 5}}),
                                  drawn("mixes", {{columns, outputs, 5}}));
      });
    }
  }
}

BOOST_AUTO_TEST_CASE(what_depends_only_on_parameters_is_worked_out_once) {
  const auto build = [](Value x) {
    const Value low_rank =
        matmul(normal_parameter(x.graph(), "left", {{4, 2}}, 1), normal_parameter(x.graph(), "right", {{2, 6}}, 1));
    return affine(x, low_rank * 2, exponential(normal_parameter(x.graph(), "bias", {{6}}, 1)));
  };
  check_served_alike(4, build);

  Graph graph;
  const NodeId output = build(graph.input(features_input, Shape::rows_of(4))).id();
  const ServingGraph served(graph, {&output, 1});
  const auto is_op = [&](NodeId id) { return served.graph.node(id).op != nullptr; };
  BOOST_TEST(std::ranges::count_if(served.graph.needed_for({&served.output, 1}), is_op) == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
