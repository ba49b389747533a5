#include "subnetworks/trees/boosted_trees.h"

#include <boost/test/unit_test.hpp>

#include "adanet/machine/threads.h"
#include "tests/subnetworks/trees/tree_fixtures.h"

namespace adanet::trees::fixtures {
namespace {

/// One tree of one split, taken at full step.
BoostedTreesOptions one_split() {
  return {.learning_rate = 1, .leaves = 2, .min_leaf_rows = 1, .max_leaf_step = 100, .stopping = {.max_steps = 1}};
}

void check_logits(const BoostedTreesOptions& options, const Problem& problem, const Matrix& rows,
                  const std::vector<float>& expected) {
  const Matrix logits = logits_of(train(BoostedTrees(options), problem), rows);
  BOOST_REQUIRE_EQUAL(logits.flat().size(), expected.size());
  for (std::size_t i = 0; i < expected.size(); ++i) BOOST_CHECK_SMALL(logits.flat()[i] - expected[i], 1e-5F);
}

/// The labels' mean is 4, so the residuals sum to −6 in the first three rows and 6 in the last.
Problem four_rows() { return problem_of({{1}, {2}, {3}, {5}}, {1, 2, 3, 10}); }

BoostedTreesOptions every_kind_of_randomness() {
  return {.learning_rate = 0.3,
          .min_leaf_rows = 2,
          .row_fraction = 0.8,
          .column_fraction = 0.8,
          .split_column_fraction = 0.7,
          .random_thresholds = true,
          .generated_features = 30,
          .stopping = {.max_steps = 4}};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(boosted_trees)

BOOST_AUTO_TEST_CASE(a_split_falls_midway_and_its_leaves_are_the_means) {
  check_logits(one_split(), four_rows(), {{-9}, {4}, {4.01F}, {99}}, {2, 2, 10, 10});
}

BOOST_AUTO_TEST_CASE(penalties_are_stated_for_half_the_squared_error) {
  BoostedTreesOptions options = one_split();
  options.l1 = 2;
  options.l2 = 1;
  options.learning_rate = 0.5;
  check_logits(options, four_rows(), {{1}, {5}}, {4 - 0.5F * (6 - 2) / (3 + 1), 4 + 0.5F * (6 - 2) / (1 + 1)});
}

BOOST_AUTO_TEST_CASE(a_leaf_keeps_its_least_rows_and_hessian) {
  BoostedTreesOptions by_rows = one_split();
  by_rows.min_leaf_rows = 2;
  check_logits(by_rows, four_rows(), {{2}, {3}}, {1.5, 6.5});
  BoostedTreesOptions by_hessian = one_split();
  by_hessian.min_leaf_hessian = 1.5;
  check_logits(by_hessian, four_rows(), {{2}, {3}}, {1.5, 6.5});
}

BOOST_AUTO_TEST_CASE(the_leaf_that_gains_most_is_split_first) {
  BoostedTreesOptions options = one_split();
  options.leaves = 3;
  const Matrix rows{{1}, {2}, {3}, {4}};
  check_logits(options, problem_of(rows, {0, 1, 20, 24}), rows, {0.5, 0.5, 20, 24});
  options.max_depth = 1;
  check_logits(options, problem_of(rows, {0, 1, 20, 24}), rows, {0.5, 0.5, 22, 22});
}

BOOST_AUTO_TEST_CASE(binary_leaves_take_a_newton_step) {
  // Each row's gradient is ±1/2 and its Hessian 1/4.
  const Problem problem = problem_of({{1}, {2}, {3}, {4}}, {0, 0, 1, 1}, 2);
  check_logits(one_split(), problem, {{1}, {4}}, {-2, 2});
  BoostedTreesOptions clipped = one_split();
  clipped.max_leaf_step = 1.5;
  check_logits(clipped, problem, {{1}, {4}}, {-1.5, 1.5});
}

BOOST_AUTO_TEST_CASE(one_tree_moves_every_class) {
  BoostedTreesOptions options = one_split();
  options.leaves = 3;
  const Problem problem = problem_of({{1}, {2}, {3}}, {0, 1, 2}, 3);
  // The gradient is −2/3 for a row's own class and 1/3 for the others, and each Hessian is 2/9.
  const float start = problem.head->constant_logits(problem.data.labels, {})[0];
  check_logits(options, problem, {{2}}, {start - 1.5F, start + 3, start - 1.5F});
}

BOOST_AUTO_TEST_CASE(missing_values_go_with_the_rows_that_they_resemble) {
  const Matrix rows{{1}, {2}, {3}, {4}, {missing}};
  check_logits(one_split(), problem_of(rows, {0, 1, 1, 1, 0}), rows, {0, 1, 1, 1, 0});
  check_logits(one_split(), problem_of(rows, {0, 0, 0, 1, 1}), rows, {0, 0, 0, 1, 1});
  check_logits(one_split(), problem_of(rows, {0, 0, 0, 0, 1}), {{-1e30F}, {1e30F}, {missing}}, {0, 0, 1});
}

BOOST_AUTO_TEST_CASE(a_missing_value_never_seen_in_training_goes_to_the_larger_side) {
  const Matrix rows{{1}, {2}, {3}};
  check_logits(one_split(), problem_of(rows, {0, 0, 1}), {{missing}}, {0});
  check_logits(one_split(), problem_of(rows, {0, 1, 1}), {{missing}}, {1});
}

BOOST_AUTO_TEST_CASE(one_level_can_be_parted_from_those_on_both_sides) {
  const Matrix rows{{1}, {2}, {3}, {2}};
  Problem problem = problem_of(rows, {0, 1, 0, 1});
  make_categorical(problem, 0, 3);
  check_logits(one_split(), problem, {{0}, {1}, {2}, {3}}, {0, 0, 1, 0});
}

BOOST_AUTO_TEST_CASE(weights_count_as_repeats_at_any_scale) {
  for (const float unit : {1e-6F, 1.F, 1e6F}) {
    Problem problem = problem_of({{1}, {1}, {2}, {2}}, {0, 4, 5, 99});
    problem.data.weights = {3 * unit, unit, unit, 0};
    check_logits(one_split(), problem, {{1}, {2}}, {1, 5});
  }
}

BOOST_AUTO_TEST_CASE(it_learns_every_task) {
  for (const std::size_t classes : {0, 2, 3, 10}) {
    const Problem problem = mixed_problem(2000, classes);
    const JobResult result = train(BoostedTrees({.learning_rate = 0.2, .stopping = {.max_steps = 50}}), problem);
    BOOST_CHECK_LT(relative_loss(result, problem), classes < 10 ? 0.6 : 0.7);
  }
}

BOOST_AUTO_TEST_CASE(the_frozen_graph_gives_exactly_the_tracked_logits) {
  for (const std::size_t classes : {0, 2, 3, 20}) {
    const Problem problem = mixed_problem(800, classes);
    BOOST_CHECK(freezes_what_it_tracked(BoostedTrees(), problem, 10));
    BOOST_CHECK(freezes_what_it_tracked(BoostedTrees(every_kind_of_randomness()), problem, 20));
  }
}

BOOST_AUTO_TEST_CASE(the_number_of_threads_changes_nothing) {
  const auto outputs_with = [](std::size_t threads) {
    Matrix outputs;
    with_threads(threads, [&] {
      outputs = train(BoostedTrees(every_kind_of_randomness()), mixed_problem(60'000, 2, 24)).outputs;
    });
    return outputs;
  };
  BOOST_CHECK(outputs_with(1) == outputs_with(2));
}

BOOST_AUTO_TEST_CASE(constant_columns_exhaust_it_and_leave_the_mean) {
  const JobResult result = train(BoostedTrees(), problem_of({{1}, {1}, {1}}, {1, 2, 6}));
  BOOST_CHECK(result.stop_reason == StopReason::exhausted);
  BOOST_CHECK_EQUAL(result.complexity, 0);
  BOOST_CHECK_LT(std::abs(result.outputs(0, 0) - 3), 1e-5);
}

BOOST_AUTO_TEST_CASE(complexity_is_the_root_of_the_mean_depth) {
  BoostedTreesOptions options{.max_depth = 3, .stopping = {.max_steps = 5}};
  BOOST_CHECK_LT(std::abs(train(BoostedTrees(options), mixed_problem(800, 0)).complexity - std::sqrt(3.0)), 1e-5);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace adanet::trees::fixtures
