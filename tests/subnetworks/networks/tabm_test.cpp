#include "subnetworks/networks/tabm.h"

#include <boost/test/unit_test.hpp>

#include "adanet/graph/executor.h"
#include "subnetworks/networks/binned_target.h"
#include "tests/subnetworks/trees/tree_fixtures.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

using namespace trees::fixtures;

TabmOptions small_ensemble() {
  TabmOptions options{.members = 3, .hidden = {16}};
  options.training.batch_size = 32;
  options.training.stopping.max_steps = 300;
  return options;
}

BOOST_AUTO_TEST_SUITE(tabm)

BOOST_AUTO_TEST_CASE(the_mean_of_its_members_learns_numbers_and_classes_through_either_embedding) {
  for (const std::size_t classes : {0, 3}) {
    const Problem problem = mixed_problem(800, classes);
    TabmOptions options = small_ensemble();
    if (classes == 0) options.inputs.numeric_embedding.pieces = 8;
    BOOST_TEST(relative_loss(train(Tabm(options), problem), problem) < (classes == 0 ? 0.1 : 0.5));
  }
}

// The median would be 0.
BOOST_AUTO_TEST_CASE(a_binned_target_is_predicted_by_its_mean) {
  Matrix features(400, 1);
  std::vector<float> labels(400);
  for (std::size_t row = 0; row < 400; ++row) {
    features(row, 0) = static_cast<float>(row % 2);
    labels[row] = row % 2 == 0 ? -1 : row % 8 == 1 ? 4 : 0;
  }
  TabmOptions options = small_ensemble();
  options.target_bins = 8;
  BOOST_TEST(near(logits_of(train(Tabm(options), problem_of(features, labels)), {{0}, {1}}).flat(), {-1, 1}, 0.15));
}

BOOST_AUTO_TEST_CASE(a_label_is_shared_between_its_two_bins) {
  const Problem problem = problem_of(Matrix(2, 1), {0, 4});
  Graph graph;
  const FrozenEnsemble nothing;
  const BuildContext context({problem, nothing}, graph);
  const BinnedTarget target = BinnedTarget::of(context, 5).value();
  BOOST_REQUIRE(target.bins() == 2);
  const Value scores =
      reshape(for_each_row(constant(graph, {{2}}, std::array{0.F, std::log(4.F)}), context.labels()), {1, 2});
  const std::array outputs{target.logits(scores).id(), target.loss(context, scores).id()};
  Executor executor = Executor::for_prediction(graph, outputs, 1);
  const Matrix label{{1}};
  executor.bind(context.labels().id(), label);
  executor.forward(1);
  BOOST_TEST(near(executor.value(outputs[0]).flat(), {0.8 * 4}));
  BOOST_TEST(near(executor.value(outputs[1]).flat(), {-0.75 * std::log(0.2) - 0.25 * std::log(0.8)}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
