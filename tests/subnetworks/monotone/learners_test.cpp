#include <boost/test/unit_test.hpp>

#include "subnetworks/monotone/obedience.h"
#include "subnetworks/networks/linear.h"
#include "subnetworks/trees/boosted_trees.h"
#include "subnetworks/trees/forest.h"
#include "tests/subnetworks/trees/tree_fixtures.h"
#include "tests/support/checks.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/reversals.h"

namespace adanet::testing {
namespace {

using trees::fixtures::relative_loss;
using trees::fixtures::train;

/// The labels mostly rise with the first column and fall with the second, but in waves. They fall with the third, which
/// is said to be increasing. A second target goes the wrong way with the first column.
Problem wavy_problem(Task task, std::size_t targets = 1) {
  Problem problem = trees::fixtures::mixed_problem(800, task == Task::binary ? 2 : 0);
  Dataset& data = problem.data;
  data.labels = Matrix(data.features.rows(), targets);
  for (std::size_t row = 0; row < data.rows(); ++row) {
    const auto x = data.features.row(row);
    const float second = std::isnan(x[1]) ? 1.5F : 0.3F * std::sin(9 * x[1]) - x[1];
    for (std::size_t k = 0; k < targets; ++k) {
      const float signal = (k == 0 ? 2 : -0.5F) * x[0] + 0.4F * std::sin(12 * x[0]) + second - 0.2F * x[2] + x[3];
      data.labels(row, k) = task == Task::binary ? static_cast<float>(signal > 0) : signal;
    }
  }
  problem.schema.targets.resize(targets, problem.schema.targets.front());
  problem.head = make_head(problem.schema.targets);
  problem.schema.features[0].monotone = problem.schema.features[2].monotone = Trend::increasing;
  problem.schema.features[1].monotone = Trend::decreasing;
  problem.schema.features[1].has_missing = true;
  return problem;
}

double reversal_of(const JobResult& result, const Problem& problem) {
  return worst_reversal(result.model.graph, result.model.logits, problem.schema, problem.data.features);
}

void check_obeys_and_learns(const Builder& builder, const Problem& problem, double tolerance) {
  BOOST_TEST_INFO_SCOPE(builder.name());
  require_obedient_start(builder, problem);
  const JobResult result = train(builder, problem);
  require_obedient(result.model.graph, result.model.logits, problem.schema, builder.name());
  BOOST_TEST(reversal_of(result, problem) <= tolerance);
  BOOST_TEST(relative_loss(result, problem) < 0.55);
}

NetworkTraining brief_training() {
  return {.batch_size = 64,
          .optimizer = Adam{.learning_rate = 0.03},
          .stopping = {.max_steps = 200, .patience = 5},
          .averaging = 0.1};
}

}  // namespace

BOOST_AUTO_TEST_SUITE(monotone_learners)

BOOST_AUTO_TEST_CASE(without_the_constraint_the_table_is_learned_out_of_order_and_the_proof_fails) {
  const Problem problem = wavy_problem(Task::regression);
  Problem free = wavy_problem(Task::regression);
  for (Feature& feature : free.schema.features) feature.monotone.reset();
  const auto check = [&](const Builder& builder) {
    const JobResult result = train(builder, free);
    BOOST_TEST(reversal_of(result, problem) > 0.1);
    BOOST_TEST(refuses([&] { require_obedient(result.model.graph, result.model.logits, problem.schema, "it"); },
                       {"it cannot obey data.monotone", "may fall"}));
  };
  check(BoostedTrees({.learning_rate = 0.3, .stopping = {.max_steps = 20}}));
  check(Linear({.training = brief_training()}));
}

BOOST_AUTO_TEST_CASE(boosted_trees_are_exactly_monotone) {
  for (const Problem& problem : {wavy_problem(Task::binary), wavy_problem(Task::regression, 2)}) {
    const BoostedTreesOptions plain{.learning_rate = 0.3, .min_leaf_rows = 2, .stopping = {.max_steps = 25}};
    check_obeys_and_learns(BoostedTrees(plain), problem, 0);
    BoostedTreesOptions varied = plain;
    varied.l1 = varied.l2 = 0.2;
    varied.row_fraction = 0.7;
    varied.random_thresholds = true;
    varied.generated_features = 10;
    check_obeys_and_learns(BoostedTrees(varied), problem, 0);
  }
}

BOOST_AUTO_TEST_CASE(forests_are_monotone_through_their_links_and_rounded_leaves) {
  for (const bool random_thresholds : {false, true}) {
    const Forest forest({.random_thresholds = random_thresholds, .min_leaf_rows = 1, .stopping = {.max_steps = 60}});
    check_obeys_and_learns(forest, wavy_problem(Task::regression, 2), 0);
    check_obeys_and_learns(forest, wavy_problem(Task::binary), rounding_reversal);
  }
}

BOOST_AUTO_TEST_CASE(networks_are_monotone_with_any_activation_scaling_and_embedding) {
  const std::array problems{wavy_problem(Task::binary), wavy_problem(Task::regression, 2)};
  check_obeys_and_learns(Linear({.training = brief_training()}), problems[0], rounding_reversal);
  for (std::size_t i = 0; i < names_of(Activation()).size(); ++i) {
    BOOST_TEST_INFO_SCOPE("activation " << i);
    const Dnn network(
        {.hidden = {16, 9},
         .activation = static_cast<Activation>(i),
         .dropout = 0.05,
         .initialization = i < 3 ? Initialization::glorot : Initialization::scaled,
         .input_scale = i % 2 == 0,
         .inputs = {.scaling = static_cast<Scaling>(i % 4), .numeric_embedding = {.width = i % 3 == 0 ? 0 : 3}},
         .training = brief_training()});
    check_obeys_and_learns(network, problems.at(i % 2), rounding_reversal);
  }
}

BOOST_AUTO_TEST_CASE(a_network_learns_a_shape_that_is_neither_convex_nor_concave) {
  Matrix features(400, 1);
  std::vector<float> labels;
  Random random(1);
  for (float& x : features.flat()) labels.push_back(std::tanh(3 * (x = static_cast<float>(random.uniform(-2, 2)))));
  Problem problem = trees::fixtures::problem_of(std::move(features), labels, 0, 100);
  problem.schema.features[0].monotone = Trend::increasing;
  // A line leaves 0.15.
  BOOST_TEST(relative_loss(train(Dnn({.hidden = {16, 16}, .training = brief_training()}), problem), problem) < 0.01);
}

// The rows are at 0, 1 and 2 and missing, with the labels 1, 0, 4 and −3. Pooling the first two is the best fit.
BOOST_AUTO_TEST_CASE(a_tree_pools_what_is_out_of_order_and_leaves_missing_values_free) {
  const Matrix places{{0}, {1}, {2}, {trees::fixtures::missing}};
  for (const std::size_t copies : {2, 20}) {
    Matrix features;
    std::vector<float> labels;
    for (std::size_t copy = 0; copy < copies; ++copy) {
      features.append(places);
      labels.insert(labels.end(), {1, 0, 4, -3});
    }
    Problem problem = trees::fixtures::problem_of(std::move(features), labels);
    problem.schema.features[0].monotone = Trend::increasing;
    const BoostedTrees boosted({.learning_rate = 1, .min_leaf_rows = 1, .stopping = {.max_steps = 1}});
    const Forest forest({.random_thresholds = false, .row_fraction = 1, .stopping = {.max_steps = 1}});
    on_each_instruction_set([&] {
      BOOST_TEST(near(trees::fixtures::logits_of(train(boosted, problem), places).flat(), {0.5, 0.5, 4, -3}));
      BOOST_TEST(near(trees::fixtures::logits_of(train(forest, problem), places).flat(), {0.5, 0.5, 4, -3}));
    });
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace adanet::testing
