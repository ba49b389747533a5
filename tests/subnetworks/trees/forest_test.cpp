#include "subnetworks/trees/forest.h"

#include <boost/test/unit_test.hpp>

#include "adanet/graph/op.h"
#include "adanet/machine/threads.h"
#include "tests/subnetworks/trees/tree_fixtures.h"

namespace adanet::trees::fixtures {
namespace {

Attributes forest_attributes(const JobResult& result) {
  for (const Node& node : result.model.graph.nodes()) {
    if (node.op && node.op->type() == "forest") return node.op->attributes();
  }
  return {};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(forest_builder)

BOOST_AUTO_TEST_CASE(class_logits_are_the_logarithms_of_floored_shares) {
  // The first three rows cannot be told apart.
  const Matrix rows{{1}, {1}, {1}, {2}};
  const Matrix three = logits_of(train(Forest(), problem_of(rows, {0, 0, 1, 2}, 3)), {{1}});
  BOOST_CHECK_LT(std::abs(three(0, 0) - std::log(2.0 / 3 + 0.01)), 1e-4);
  BOOST_CHECK_LT(std::abs(three(0, 1) - std::log(1.0 / 3 + 0.01)), 1e-4);
  BOOST_CHECK_LT(std::abs(three(0, 2) - std::log(0.01)), 1e-4);
  const Matrix two = logits_of(train(Forest(), problem_of(rows, {0, 0, 1, 1}, 2)), {{1}, {2}});
  BOOST_CHECK_LT(std::abs(two(0, 0) - std::log((1.0 / 3 + 0.01) / (2.0 / 3 + 0.01))), 1e-4);
  BOOST_CHECK_LT(std::abs(two(1, 0) - std::log(1.01 / 0.01)), 1e-4);
}

BOOST_AUTO_TEST_CASE(regression_leaves_are_weighted_means_on_the_standard_scale) {
  Problem problem = problem_of({{1}, {1}, {2}, {2}}, {10, 14, 30, 30});
  problem.data.weights = {3, 1, 1, 1};
  problem.schema.targets[0].mean = 20;
  problem.schema.targets[0].scale = 2;
  problem.head = make_head(problem.schema.targets);
  const Matrix logits = logits_of(train(Forest(), problem), {{1}, {2}});
  BOOST_CHECK_LT(std::abs(logits(0, 0) - (11 - 20) / 2.0), 1e-4);
  BOOST_CHECK_LT(std::abs(logits(1, 0) - (30 - 20) / 2.0), 1e-4);
}

BOOST_AUTO_TEST_CASE(both_kinds_learn_every_task_and_freeze_what_they_tracked) {
  for (const std::size_t classes : {0, 2, 3, 10}) {
    const Problem problem = mixed_problem(1500, classes);
    for (const bool random_thresholds : {false, true}) {
      const Forest forest({.random_thresholds = random_thresholds, .stopping = {.max_steps = 20}});
      BOOST_CHECK_LT(relative_loss(train(forest, problem), problem), classes < 10 ? 0.75 : 0.8);
      BOOST_CHECK(freezes_what_it_tracked(forest, problem, 3));
    }
  }
}

BOOST_AUTO_TEST_CASE(pure_leaves_are_stored_once_for_each_class) {
  const JobResult result = train(Forest({.stopping = {.max_steps = 5}}), mixed_problem(400, 5, 4));
  BOOST_CHECK_EQUAL(forest_attributes(result).get<std::vector<float>>("leaves").size(), 5 * 5);
}

BOOST_AUTO_TEST_CASE(the_limit_on_leaves_bounds_the_model) {
  const JobResult result = train(Forest({.leaves = 8, .stopping = {.max_steps = 5}}), mixed_problem(400, 0));
  BOOST_CHECK_EQUAL(forest_attributes(result).get<std::vector<std::int32_t>>("split_cuts").size(), 5 * 7);
}

BOOST_AUTO_TEST_CASE(a_small_table_is_not_charged_for_the_histograms_of_large_nodes) {
  BOOST_TEST(Forest({.stopping = {.max_steps = 10}}).job_bytes(mixed_problem(1500, 0, 14)) < 10e6);
}

BOOST_AUTO_TEST_CASE(the_number_of_threads_changes_nothing) {
  const auto outputs_with = [](std::size_t threads) {
    Matrix outputs;
    with_threads(threads, [&] {
      outputs = train(Forest({.leaves = 64, .stopping = {.max_steps = 2}}), mixed_problem(30'000, 0, 14)).outputs;
    });
    return outputs;
  };
  BOOST_CHECK(outputs_with(1) == outputs_with(2));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace adanet::trees::fixtures
