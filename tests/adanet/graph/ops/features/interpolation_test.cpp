#include "adanet/graph/ops/features/interpolation.h"

#include <boost/test/unit_test.hpp>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/layers.h"
#include "tests/support/gradients.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

BOOST_AUTO_TEST_SUITE(interpolation)

BOOST_AUTO_TEST_CASE(a_number_takes_the_line_between_the_rows_of_its_two_knots) {
  Graph graph;
  const std::vector<float> table{1, 3, /**/ 10, 20, 40, 0};
  const Value output = interpolated_embedding(graph.input(features_input, Shape::rows_of(2)),
                                              constant(graph, {{6, 1}}, table), {{0, 2}, {-1, 0, 4, 5}});
  const Matrix rows{{0, -1}, {0.5, -0.5}, {2, 0}, {1, 1}, {-9, 4.75}, {3e38F, 5}, {not_a_number, 7}, {1, not_a_number}};
  BOOST_TEST(near(predict(graph, output.id(), rows).flat(), {1, 10, 1.5, 15, 3, 20, 2, 25, 1, 10, 3, 0, 0, 0, 2, 0}));
}

BOOST_AUTO_TEST_CASE(its_gradients_match_differences) {
  for (const std::size_t width : {1, 2, 4, 5, 8}) {
    Random random(width);
    Matrix rows = random_matrix(12, 2, random, -2, 2);
    rows(3, 1) = not_a_number;
    Graph graph;
    const Value embedded =
        interpolated_embedding(graph.input(features_input, Shape::rows_of(2)),
                               normal_parameter(graph, "table", {{7, width}}, 1), {{-1, 1}, {-1.5, -0.2F, 0, 0.7F, 1}});
    BOOST_TEST(gradients_match_differences(mean(embedded * embedded), rows));
  }
}

BOOST_AUTO_TEST_CASE(knots_that_do_not_rise_or_do_not_suit_the_table_are_refused) {
  const auto build = [](const std::vector<float>& knots) {
    return [=] {
      Graph graph;
      interpolated_embedding(graph.input(features_input, Shape::rows_of(1)),
                             normal_parameter(graph, "table", {{2, 3}}, 1), {knots});
    };
  };
  BOOST_TEST(refuses<GraphError>(build({1, 1}), {"must rise"}));
  BOOST_TEST(refuses<GraphError>(build({1, not_a_number}), {"must rise"}));
  BOOST_TEST(refuses<GraphError>(build({1}), {"from 2 to 256"}));
  BOOST_TEST(refuses<GraphError>(build({1, 2, 3}), {"[knots, width]"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
