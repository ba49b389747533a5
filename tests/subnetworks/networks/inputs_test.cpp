#include "subnetworks/networks/inputs.h"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/graph/execution/predict.h"
#include "tests/support/problems.h"

namespace adanet::testing {
namespace {

Matrix scaled(const Problem& problem, Scaling scaling) {
  Graph graph;
  const FrozenEnsemble previous;
  const Value inputs = network_inputs(BuildContext({problem, previous}, graph), {.scaling = scaling});
  return predict(graph, inputs.id(), problem.data.features, problem.splits.folds.front().training);
}

BOOST_AUTO_TEST_SUITE(network_scaling)

BOOST_AUTO_TEST_CASE(a_wild_value_neither_squashes_the_others_nor_stays_wild) {
  for (const Scaling scaling : {Scaling::standard, Scaling::clipped, Scaling::robust, Scaling::quantile}) {
    const Matrix clean = scaled(sum_problem(2000, 0), scaling);
    Problem problem = sum_problem(2000, 0);
    problem.data.features(0, 0) = 1e12F;
    const Matrix dirty = scaled(problem, scaling);
    BOOST_TEST(dirty(0, 0) > 2);
    BOOST_TEST(dirty(0, 0) < 31);
    for (std::size_t row = 1; row < 100; ++row) BOOST_TEST(std::abs(dirty(row, 0) - clean(row, 0)) < 0.2F);
  }
}

BOOST_AUTO_TEST_CASE(a_column_that_is_nearly_always_zero_keeps_its_other_values) {
  Problem problem = sum_problem(1000, 0);
  for (std::size_t row = 0; row < 1000; ++row) problem.data.features(row, 0) = row == 0 ? 5 : 0;
  const Matrix inputs = scaled(problem, Scaling::clipped);
  BOOST_TEST(inputs(0, 0) - inputs(1, 0) > 2);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
