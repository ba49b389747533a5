#include "adanet/graph/ops/features/bags.h"

#include <boost/test/unit_test.hpp>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/layers.h"
#include "tests/support/gradients.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

BOOST_AUTO_TEST_SUITE(bags)

BOOST_AUTO_TEST_CASE(a_bag_is_its_normalised_weights_times_the_table) {
  Graph graph;
  const std::vector<float> table{9, 9, /**/ 10, 0, /**/ 5, -5};
  const Value bags =
      embedding_bag(graph.input(features_input, Shape::rows_of(3)), constant(graph, {{3, 2}}, table), {1, 3, 4});
  const Matrix rows{{2, 0, 1}, {0, 2, 0}, {0, 0, 0}, {3, -1, not_a_number}};
  BOOST_TEST(near(predict(graph, bags.id(), rows).flat(), {10, -4, /**/ 5, -5, /**/ 0, 0, /**/ 0, 0}));
}

BOOST_AUTO_TEST_CASE(its_gradients_match_differences) {
  for (const std::size_t width : {1, 4, 7}) {
    Graph graph;
    const Value bags = embedding_bag(graph.input(features_input, Shape::rows_of(3)),
                                     normal_parameter(graph, "table", {{4, width}}, 1), {0, 1, 2, 0.5});
    BOOST_TEST(gradients_match_differences(mean(bags * bags), Matrix{{3, 2, 1}, {2, 2, 0}, {0, 0, 0}, {1, 0, 3}}));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
