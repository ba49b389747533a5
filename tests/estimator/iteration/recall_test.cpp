#include "estimator/iteration/recall.h"

#include <boost/test/unit_test.hpp>

#include "ensemble/complexity_regularized.h"
#include "subnetworks/bases/additive.h"
#include "subnetworks/job/job.h"
#include "subnetworks/trees/forest.h"
#include "tests/support/problems.h"

namespace adanet::testing {
namespace {

/// A noisy sum, with a line and a forest that is grown in full. The first `pairs` pairs of rows pass for copies.
struct LineAndForest {
  explicit LineAndForest(std::size_t pairs) {
    Random random(1);
    for (float& label : problem.data.labels.flat()) label += static_cast<float>(random.normal());
    problem.data.groups_are_copies = true;
    for (Row row = 0; row < problem.data.rows(); ++row)
      problem.data.groups.push_back(row < 2 * pairs ? row / 2 * 2 : row);
    ForestOptions full{.name = "forest"};
    full.min_leaf_rows = 1;
    full.stopping.max_steps = 20;
    add(Additive({.waves = 0}));
    add(Forest(full));
  }

  void add(const Builder& builder) {
    std::vector<JobResult> jobs;
    for (std::size_t fold = 0; fold < problem.splits.folds.size(); ++fold)
      jobs.push_back(run_job({.builder = builder, .problem = problem, .previous_ensemble = nothing, .fold = fold}));
    members.push_back(join_folds(builder.name(), 0, jobs));
  }

  double heldout_loss(const Mixture& mixture) const {
    Matrix logits(rows.count, 1);
    mix(members, mixture, 0, logits);
    return problem.head->mean_loss({logits, labels().values});
  }
  Labels labels() const { return gather_labels(problem.data, problem.splits.scored_rows()); }

  Problem problem = sum_problem(800, 4);
  RowRange rows{0, 800};
  FrozenEnsemble nothing;
  std::vector<Member> members;
  ComplexityRegularized ensembler{{}};
};

BOOST_AUTO_TEST_SUITE(recall)

BOOST_AUTO_TEST_CASE(a_member_that_recalls_copies_gains_weight_at_a_bounded_cost) {
  const LineAndForest setup(150);
  const Labels labels = setup.labels();
  const MixingTask task{*setup.problem.head, setup.members, labels, {&setup.rows, 1}, setup.nothing};
  const Recall recall(setup.problem, task, setup.ensembler);
  BOOST_REQUIRE(recall.is_used());
  const Mixture plain = setup.ensembler.fit(task);
  const Mixture recalling = recall.fit(task);
  BOOST_TEST(recalling.weights[1].strength() > plain.weights[1].strength() + 0.1);
  BOOST_TEST(setup.heldout_loss(recalling) <= 1.02 * setup.heldout_loss(plain));
}

BOOST_AUTO_TEST_CASE(a_table_of_hardly_any_copies_or_of_little_else_is_mixed_as_usual) {
  for (const std::size_t pairs : {3, 400}) {
    const LineAndForest setup(pairs);
    const Labels labels = setup.labels();
    const MixingTask task{*setup.problem.head, setup.members, labels, {&setup.rows, 1}, setup.nothing};
    BOOST_TEST(!Recall(setup.problem, task, setup.ensembler).is_used());
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
