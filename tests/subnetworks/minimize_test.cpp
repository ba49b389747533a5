#include <boost/test/unit_test.hpp>

#include "adanet/data/split/splitter.h"
#include "adanet/graph/layers.h"
#include "adanet/machine/threads.h"
#include "subnetworks/job/job.h"
#include "subnetworks/minimize.h"
#include "subnetworks/networks/dnn.h"
#include "tests/support/allocations.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/problems.h"

namespace adanet::testing {
namespace {

/// A job's graph, to take steps on by hand.
struct Workshop {
  Problem problem;
  FrozenEnsemble previous;
  Graph graph;
  BuildContext building{{problem, previous}, graph};

  explicit Workshop(std::size_t rows) : problem(sum_problem(rows, 0)) {}
};

/// The weights of a linear model that starts at zero, after one step of plain descent on all rows.
std::vector<double> after_one_step(Workshop& shop, std::size_t threads) {
  const TrainContext context(shop.building, {.logits = dense(shop.building.features(), 1, "out", {.zero = true})});
  const TrainOpSpec spec = minimize(context, context.loss(), Sgd{.learning_rate = 0.5}, {.size = 1'000'000});
  with_threads(threads, [&] { spec.op->step({}); });
  return doubles(*shop.graph.parameters().at("out/weights").values);
}

BOOST_AUTO_TEST_SUITE(minimizing)

BOOST_AUTO_TEST_CASE(a_batch_in_shards_gives_the_gradient_of_the_whole_batch) {
  for (const std::size_t rows : {100, 1025, 9001}) {
    Workshop shop(rows);
    Dataset& data = shop.problem.data;
    // At zero the gradient of the weighted mean of error² is −2 times that of y · x, and the rate is a half.
    std::vector<double> expected(3);
    double total_weight = 0;
    for (std::size_t row = 0; row < rows; ++row) {
      const double weight = data.weights.emplace_back(static_cast<float>(row % 3));
      total_weight += weight;
      for (std::size_t i = 0; i < 3; ++i) expected[i] += weight * data.labels(row, 0) * data.features(row, i);
    }
    for (double& value : expected) value /= total_weight;
    BOOST_TEST(near(after_one_step(shop, 2), expected));
  }
}

BOOST_AUTO_TEST_CASE(shards_sum_to_the_same_bits_on_any_number_of_threads) {
  Workshop alone(5000);
  Workshop together(5000);
  BOOST_CHECK(after_one_step(alone, 1) == after_one_step(together, 5));
}

BOOST_AUTO_TEST_CASE(a_training_step_allocates_nothing) {
  for (const Optimizer& optimizer : {Optimizer(Sgd()), {Momentum()}, {RmsProp()}, {Adam{.clip_norm = 1}}, {AdamW()}}) {
    Workshop shop(100);
    shop.problem.data.weights.assign(100, 2);
    shop.problem.schema.features[2] = {"x2", ColumnType::categorical, true, 0, std::vector<std::string>(30)};
    for (std::size_t row = 0; row < 100; ++row) shop.problem.data.features(row, 2) = static_cast<float>(row % 31);
    const Dnn dnn({.hidden = {16, 16},
                   .activation = Activation::mish,
                   .dropout = 0.1,
                   .input_scale = true,
                   .inputs = {Scaling::robust, {.width = 3}, {.width = 4}},
                   .training = {.batch_size = 32, .optimizer = optimizer}});
    const std::size_t at_start = allocations_so_far();
    TrainContext context(shop.building, dnn.build(shop.building));
    const TrainOpSpec spec = dnn.train_op(context);
    const std::size_t prepared = allocations_so_far();
    for (std::int64_t step = 0; step < 10; ++step) spec.op->step({step, 0.5});
    const std::size_t trained = allocations_so_far();
    BOOST_TEST(prepared > at_start);
    BOOST_TEST(trained == prepared);
  }
}

BOOST_AUTO_TEST_CASE(an_epoch_sees_every_training_row_once_and_no_other) {
  Workshop shop(64);
  shop.problem.splits = Splitter(shop.problem.data, false, Random()).holdout(0.25);
  double expected = 0;
  for (const Row row : shop.problem.splits.folds[0].training)
    expected += std::pow(shop.problem.data.labels(row, 0), 2) / 8;

  const TrainContext context(shop.building, {.logits = dense(shop.building.features(), 1, "out", {.zero = true})});
  const TrainOpSpec spec = minimize(context, context.loss(), Sgd{.learning_rate = 1e-20}, {.size = 8});
  BOOST_REQUIRE(spec.op->steps_per_epoch() == 6);
  for (int epoch = 0; epoch < 2; ++epoch) {
    double losses = 0;
    for (int step = 0; step < 6; ++step) losses += spec.op->step({});
    BOOST_TEST(near(losses, expected));
  }
}

BOOST_AUTO_TEST_CASE(a_network_that_stops_early_is_the_network_of_its_best_step) {
  const Problem problem = sum_problem(60, 1);
  const auto run = [&](const Stopping& stopping) {
    return run_job({Dnn({.hidden = {32}, .training = {.optimizer = Adam{.learning_rate = 0.05}, .stopping = stopping}}),
                    problem,
                    {}});
  };
  const JobResult stopped = run({.max_steps = 5000, .patience = 5});
  BOOST_REQUIRE(stopped.kept_steps == stopped.steps - 5);
  BOOST_CHECK(stopped.outputs == run({.max_steps = stopped.kept_steps}).outputs);
}

BOOST_AUTO_TEST_CASE(heldout_rows_never_reach_a_networks_parameters) {
  const auto parameters = [](float shift) {
    Problem problem = sum_problem(100, 1);
    for (const Row row : problem.splits.folds[0].heldout) {
      problem.data.labels(row, 0) += shift;
      problem.data.features(row, 0) += shift;
    }
    const Dnn dnn(
        {.hidden = {8}, .initialization = Initialization::scaled, .training = {.stopping = {.max_steps = 20}}});
    const JobResult result = run_job({dnn, problem, {}});
    std::vector<Floats> values;
    for (const auto& [name, parameter] : result.model.graph.parameters()) values.push_back(*parameter.values);
    return values;
  };
  BOOST_CHECK(parameters(0) == parameters(100));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
