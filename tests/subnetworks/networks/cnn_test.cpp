#include "subnetworks/networks/cnn.h"

#include <boost/test/unit_test.hpp>

#include "adanet/data/split/splitter.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/kernels/images/window.h"
#include "adanet/machine/threads.h"
#include "subnetworks/job/job.h"
#include "subnetworks/networks/image_inputs.h"
#include "tests/support/allocations.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/problems.h"

namespace adanet::testing {
namespace {

/// Noisy images of 6 × 7 × 2 with a bright bar of three pixels anywhere in them: lying in class 0, standing in class 1.
/// The second channel has a level and a spread of its own.
Problem bars(std::size_t rows) {
  constexpr kernels::ImageSize size{6, 7, 2};
  Random random(2);
  Problem problem{.data = {random_matrix(rows, size.values(), random), random_classes(rows, 2, random)}};
  problem.schema.features.resize(size.values());
  problem.schema.image = {size.height, size.width, size.channels};
  problem.schema.targets = {{.task = Task::binary, .classes = {"lying", "standing"}}};
  for (std::size_t row = 0; row < rows; ++row) {
    const auto image = problem.data.features.row(row);
    const std::size_t step = problem.data.labels(row, 0) == 0 ? size.offset(0, 1) : size.offset(1, 0);
    const std::size_t top = random.below(4);
    const std::size_t start = size.offset(top, random.below(5));
    for (std::size_t i = 0; i < 3; ++i) image[start + i * step] += 5;
    for (std::size_t at = 1; at < image.size(); at += 2) image[at] = 100 + 50 * image[at];
  }
  problem.splits = Splitter(problem.data, false, random).holdout(0.25);
  problem.head = make_head(problem.schema.targets);
  return problem;
}

CnnOptions small_network(std::int64_t steps) {
  return {.filters = {8, 8},
          .hidden = {8},
          .dropout = 0.1,
          .augmentation = {.flip = true, .shift = 1},
          .training = {.batch_size = 96, .optimizer = Adam{.learning_rate = 0.01}, .stopping = {.max_steps = steps}}};
}

double heldout_accuracy(const Problem& problem, const CnnOptions& options) {
  const JobResult result = run_job({Cnn(options), problem, {}});
  const std::vector<Row>& rows = problem.splits.folds[0].heldout;
  double right = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    right += (result.outputs(i, 0) > 0) == (problem.data.labels(rows[i], 0) == 1) ? 1 : 0;
  }
  return right / static_cast<double>(rows.size());
}

BOOST_AUTO_TEST_SUITE(convolutional_networks)

BOOST_AUTO_TEST_CASE(it_learns_a_shape_wherever_it_lies_under_each_normalization) {
  const Problem problem = bars(600);
  CnnOptions options = small_network(120);
  for (const Normalization normalization : {Normalization::batch, Normalization::layer, Normalization::none}) {
    options.normalization = normalization;
    BOOST_TEST(heldout_accuracy(problem, options) > 0.95);
    options.global_pooling = Pooling::max;
  }
}

BOOST_AUTO_TEST_CASE(each_channel_is_standardized_on_its_own) {
  const Problem problem = bars(400);
  const FrozenEnsemble none;
  Graph graph;
  const Value images = image_inputs(BuildContext({problem, none}, graph));
  const Matrix values = predict(graph, images.id(), problem.data.features, problem.splits.folds[0].training);
  std::vector<double> moments(4);
  for (std::size_t i = 0; i < values.flat().size(); ++i) {
    const double share = 2 / static_cast<double>(values.flat().size());
    moments[i % 2] += share * values.flat()[i];
    moments[2 + i % 2] += share * values.flat()[i] * values.flat()[i];
  }
  BOOST_TEST(near(moments, {0, 0, 1, 1}));
}

BOOST_AUTO_TEST_CASE(training_gives_the_same_bits_on_any_number_of_threads) {
  const Problem problem = bars(200);
  const auto outputs = [&](std::size_t threads) {
    Matrix result;
    with_threads(threads, [&] { result = run_job({Cnn(small_network(10)), problem, {}}).outputs; });
    return result;
  };
  BOOST_CHECK(outputs(1) == outputs(3));
}

BOOST_AUTO_TEST_CASE(a_rows_prediction_does_not_depend_on_its_batch) {
  const Problem problem = bars(200);
  const JobResult result = run_job({Cnn(small_network(10)), problem, {}});
  const std::span<const Row> rows = problem.splits.folds[0].heldout;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Matrix alone = predict(result.model.graph, result.model.logits, problem.data.features, rows.subspan(i, 1));
    BOOST_TEST(alone(0, 0) == result.outputs(i, 0));
  }
}

BOOST_AUTO_TEST_CASE(a_step_allocates_nothing_and_its_shards_move_the_running_moments_once) {
  Problem problem = bars(200);
  std::ranges::fill(problem.data.features.flat(), 0.F);
  const FrozenEnsemble none;
  Graph graph;
  BuildContext building({problem, none}, graph);
  const Cnn cnn(small_network(1));
  TrainContext context(building, cnn.build(building));
  const TrainOpSpec spec = cnn.train_op(context);
  with_threads(1, [&] {
    const std::size_t prepared = allocations_so_far();
    spec.op->step({});
    const std::size_t trained = allocations_so_far();
    BOOST_TEST(trained == prepared);
  });
  // Blank images have no variance, so the running one falls by a tenth from 1.
  BOOST_TEST(near(graph.parameters().at("block_1/convolution_1/moments").values->back(), 0.9));
}

BOOST_AUTO_TEST_CASE(more_blocks_than_an_image_can_be_halved_for_are_allowed) {
  const Cnn deep({.filters = {2, 2, 2, 2, 2}, .window = 2, .training = {.stopping = {.max_steps = 1}}});
  BOOST_TEST(run_job({deep, bars(20), {}}).outputs.rows() == 5U);
}

BOOST_AUTO_TEST_CASE(a_table_is_refused) {
  BOOST_TEST(refuses([] { run_job({Cnn({}), sum_problem(20, 1), {}}); }, {"needs images"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
