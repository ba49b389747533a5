#include "subnetworks/derived/derived_features.h"

#include <boost/test/unit_test.hpp>

#include "adanet/graph/op.h"
#include "adanet/model/graph_file.h"
#include "subnetworks/derived/formulas.h"
#include "subnetworks/derived/steps.h"
#include "subnetworks/derived/wider_table.h"
#include "subnetworks/monotone/obedience.h"
#include "subnetworks/networks/dnn.h"
#include "subnetworks/trees/boosted_trees.h"
#include "tests/subnetworks/trees/tree_fixtures.h"
#include "tests/support/checks.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

using namespace trees::fixtures;

/// Five numbers from 1 to 2, named a to e. `label` may change them. A quarter of the rows are held out.
Problem table_where(const std::function<float(std::span<float>, Random&)>& label, std::size_t rows = 1200) {
  Random random(3);
  Matrix features = random_matrix(rows, 5, random, 1, 2);
  std::vector<float> labels;
  for (std::size_t row = 0; row < rows; ++row) labels.push_back(label(features.row(row), random));
  Problem problem = problem_of(std::move(features), labels, 0, rows / 4);
  for (char name = 'a'; Feature & feature : problem.schema.features) feature.name = name++;
  return problem;
}

/// Each pair of twelve levels of `a` and `b` has an effect of its own.
Problem table_of_pairs() {
  Problem problem = table_where([](std::span<float> x, Random& random) {
    x[0] = static_cast<float>(1 + random.below(12));
    x[1] = static_cast<float>(1 + random.below(12));
    return static_cast<float>(Random(std::lround(20 * x[0] + x[1])).normal() + 0.2 * random.normal());
  });
  make_categorical(problem, 0, 12);
  make_categorical(problem, 1, 12);
  return problem;
}

std::shared_ptr<const Builder> small_trees() {
  return std::make_shared<BoostedTrees>(
      BoostedTreesOptions{.learning_rate = 0.2, .leaves = 4, .min_leaf_rows = 5, .stopping = {.max_steps = 40}});
}

std::string first_feature_of(const JobResult& result) {
  return Setting(result.attributes)["derived_features"].items().at(0).text();
}

void check_gain(const Problem& problem, Derivation derivation, std::initializer_list<std::string_view> named) {
  const JobResult result = train(DerivedFeatures(small_trees(), derivation), problem);
  BOOST_TEST(mentions(first_feature_of(result), named));
  BOOST_TEST(relative_loss(result, problem) < 0.5 * relative_loss(train(*small_trees(), problem), problem));
}

/// The derived features that a learner trains on.
Matrix derived_for_training(const Problem& problem, Derivation derivation) {
  Graph graph;
  const FrozenEnsemble nothing;
  const OtherTable table = derived::wider_table(BuildContext({problem, nothing}, graph), derivation);
  return gather_rows(table.problem->data.features, problem.splits.folds[0].training);
}

BOOST_AUTO_TEST_SUITE(derived_features)

BOOST_AUTO_TEST_CASE(it_finds_a_formula_of_three_numbers) {
  check_gain(table_where([](std::span<float> x, Random&) { return std::sin(5 * (x[0] + x[2] - x[4])); }), {4, 0},
             {"a", "c", "e"});
}

BOOST_AUTO_TEST_CASE(it_finds_how_far_a_number_is_from_the_mean_of_its_group) {
  Problem problem = table_where([](std::span<float> x, Random& random) {
    const float own = x[1];
    x[0] = static_cast<float>(1 + random.below(30));
    x[1] += 3 * x[0];
    return own;
  });
  make_categorical(problem, 0, 30);
  check_gain(problem, {4, 0}, {"b - mean(b by a)"});
}

BOOST_AUTO_TEST_CASE(it_finds_a_pair_of_categories) { check_gain(table_of_pairs(), {0, 4}, {"target by", " a", " b"}); }

BOOST_AUTO_TEST_CASE(it_finds_neighbours_in_a_plane) {
  const auto hills = [](std::span<float> x, Random&) { return std::sin(14 * x[1]) * std::sin(14 * x[3]); };
  check_gain(table_where(hills, 3000), {0, 4}, {"about b", "about d"});
}

BOOST_AUTO_TEST_CASE(no_held_out_label_reaches_the_model) {
  Problem changed = table_of_pairs();
  for (const Row row : changed.splits.folds[0].heldout)
    changed.data.labels(row, 0) = 50 * changed.data.features(row, 2);
  const DerivedFeatures builder(small_trees(), {4, 4});
  BOOST_CHECK(serialize_graph(train(builder, changed).model.graph) ==
              serialize_graph(train(builder, table_of_pairs()).model.graph));
}

BOOST_AUTO_TEST_CASE(a_row_does_not_see_its_own_label_nor_its_groups_nor_a_later_one) {
  for (const int kind : {0, 1, 2}) {
    const auto means_with = [kind](float last_label) {
      Problem problem = table_of_pairs();
      const Row last = problem.splits.folds[0].training.back();
      for (Row row = 0; row < problem.data.rows(); ++row) {
        const auto x = problem.data.features.row(row);
        if (kind == 1) problem.data.groups.push_back(std::lround(20 * x[0] + x[1] + 1000 * (row % 4)));
        if (kind == 2) problem.data.times.push_back(row);
      }
      problem.data.labels(last, 0) += last_label;
      return derived_for_training(problem, {0, 1});
    };
    const Matrix before = means_with(0);
    const Matrix after = means_with(0.5F);
    const std::size_t last = before.rows() - 1;
    std::size_t moved = 0;
    for (std::size_t row = 0; row <= last; ++row) {
      // The prior, which is the mean of all the labels, moves by 0.5 / 900.
      if (std::abs(after(row, 5) - before(row, 5)) < 1e-3) continue;
      BOOST_TEST((kind == 1 ? row % 4 != last % 4 : row != last));
      ++moved;
    }
    BOOST_TEST((moved > 0) == (kind != 2));
  }
}

BOOST_AUTO_TEST_CASE(the_model_holds_no_combination_that_only_one_row_or_its_copies_have) {
  const auto cells_stored = [](int min_rows) {
    Problem problem = table_of_pairs();
    make_categorical(problem, 0, 13);
    problem.data.groups.resize(problem.data.rows());
    std::iota(problem.data.groups.begin(), problem.data.groups.end(), 0);
    for (const Row copy : {0, 1, 2}) {
      std::ranges::copy(std::array{13.F, 1.F}, problem.data.features.row(copy).begin());
      problem.data.groups[copy] = 0;
    }
    const JobResult result = train(DerivedFeatures(small_trees(), {0, 1, min_rows}), problem);
    const auto finds = [](const Node& node) { return node.op && node.op->type() == "find_combinations"; };
    return std::ranges::find_if(result.model.graph.nodes(), finds)->op->attributes().get<std::vector<float>>("cells");
  };
  BOOST_TEST(std::ranges::max(cells_stored(Derivation().min_rows)) == 12);
  BOOST_TEST(std::ranges::max(cells_stored(1)) == 13);
}

BOOST_AUTO_TEST_CASE(a_monotone_column_stays_so) {
  Problem problem = table_where([](std::span<float> x, Random&) { return x[0] * x[1] + std::sin(9 * (x[0] - x[2])); });
  problem.schema.features[0].monotone = Trend::increasing;
  const auto network = std::make_shared<Dnn>(DnnOptions{.hidden = {8}, .training = {.stopping = {.max_steps = 30}}});
  for (const auto& learner : {small_trees(), std::shared_ptr<const Builder>(network)}) {
    const JobResult result = train(DerivedFeatures(learner, {4, 4}), problem);
    BOOST_CHECK_NO_THROW(require_obedient(result.model.graph, result.model.logits, problem.schema, "it"));
  }
}

BOOST_AUTO_TEST_CASE(it_freezes_the_model_that_it_trained) {
  BOOST_TEST(freezes_what_it_tracked(DerivedFeatures(small_trees(), {6, 6}), mixed_problem(600, 3), 5));
}

BOOST_AUTO_TEST_CASE(formulas_go_from_left_to_right_and_what_is_not_finite_is_missing) {
  using enum kernels::Arithmetic;
  const derived::Formulas formulas{
      {{0}, {1}, {0, 2, {10, 20}}},
      {{0, {divide, 1}}, {0, {subtract, 2}, {{multiply, 1}}}, {1, {multiply, 1}, {{add, 0}}}}};
  Graph graph;
  const Value results = formulas.compute(graph.input(features_input, Shape::rows_of(3)), 3);
  const Matrix rows{{6, 2, 1}, {1, 0, 0}, {not_a_number, 2, 0}};
  BOOST_TEST(near(predict(graph, results.id(), rows).flat(),
                  {3, -28, 10, /**/ not_a_number, 0, 1, /**/ not_a_number, not_a_number, not_a_number}));
}

// Only 1 and 2 are thresholds, so the steps hold the twos, the ones and the missing values: 8²/4 + 2²/4 + 6²/4 − 3 · ½.
BOOST_AUTO_TEST_CASE(a_step_functions_gain_is_as_worked_by_hand) {
  on_each_instruction_set([] {
    const std::vector<float> values{1, 2, not_a_number, 2, 1, HUGE_VALF};
    std::vector<float> gradients{-1, 4, 3, 4, -1, 3};
    const std::vector<float> variances(6, 1);
    const derived::Steps steps(values, gradients, variances);
    BOOST_TEST(near(steps.gain(), 24.5));
    steps.explain(values, variances, gradients);
    BOOST_TEST(near(gradients, {-0.5, 2, 1.5, 2, -0.5, 1.5}));
  });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
