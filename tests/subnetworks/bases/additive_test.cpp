#include "subnetworks/bases/additive.h"

#include <boost/test/unit_test.hpp>

#include "adanet/machine/threads.h"
#include "tests/subnetworks/trees/tree_fixtures.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

using namespace trees::fixtures;

/// Numbers from −1 to 1, and a label for each row. Half are held out.
Problem labelled_by(const std::function<double(std::span<const float>, Random&)>& label, std::size_t rows,
                    std::size_t columns, std::size_t classes = 0) {
  Random random(5);
  Matrix features = random_matrix(rows, columns, random, -1, 1);
  std::vector<float> labels;
  for (std::size_t row = 0; row < rows; ++row) labels.push_back(static_cast<float>(label(features.row(row), random)));
  return problem_of(std::move(features), labels, classes, rows / 2);
}

BOOST_AUTO_TEST_SUITE(additive)

BOOST_AUTO_TEST_CASE(without_waves_it_recovers_a_logistic_model) {
  const auto coin = [](std::span<const float> x, Random& random) {
    return random.uniform() < 1 / (1 + std::exp(-(0.5 + 2 * x[0] - x[1])));
  };
  const JobResult result = train(Additive({.waves = 0, .scaling = Scaling::standard}), labelled_by(coin, 20'000, 2, 2));
  BOOST_TEST(near(logits_of(result, {{0, 0}, {1, 0}, {0, 1}}).flat(), {0.5, 2.5, -0.5}, 0.08));
  BOOST_CHECK(result.stop_reason == StopReason::exhausted);
}

BOOST_AUTO_TEST_CASE(a_long_table_gives_its_plane_and_the_same_on_any_threads) {
  const auto plane = [](std::span<const float> x, Random& random) { return 3 + 2 * x[0] - x[1] + random.normal(); };
  const Problem problem = labelled_by(plane, 540'000, 2);
  const auto logits_with = [&](std::size_t threads) {
    Matrix logits;
    with_threads(threads, [&] {
      logits =
          logits_of(train(Additive({.waves = 0, .scaling = Scaling::standard}), problem), {{0, 0}, {1, 0}, {0, 1}});
    });
    return logits;
  };
  const Matrix logits = logits_with(2);
  BOOST_TEST(near(logits.flat(), {3, 5, 2}, 0.015));
  BOOST_CHECK(logits == logits_with(1));
}

BOOST_AUTO_TEST_CASE(with_waves_it_follows_a_curve) {
  const auto bent = [](std::span<const float> x, Random& random) {
    return std::cos(3 * x[0]) + x[1] + 0.1 * random.normal();
  };
  const JobResult result = train(Additive({.scaling = Scaling::standard}), labelled_by(bent, 1000, 3));
  BOOST_TEST(near(logits_of(result, {{0, 0, 0}, {0.5, 0.5, 1}, {-0.8F, 0, 0}}).flat(),
                  {1, std::cos(1.5) + 0.5, std::cos(2.4)}, 0.06));
}

BOOST_AUTO_TEST_CASE(it_learns_to_ignore_useless_columns) {
  const auto mostly_noise = [](std::span<const float> x, Random& random) { return 3 * x[0] + random.normal(); };
  const Problem problem = labelled_by(mostly_noise, 240, 40);
  const double own = relative_loss(train(Additive({.waves = 0, .pooling = 0.2}), problem), problem);
  const Problem one_column = [&] {
    Matrix first(240, 1);
    for (std::size_t row = 0; row < 240; ++row) first(row, 0) = problem.data.features(row, 0);
    return problem_of(first, {problem.data.labels.flat().begin(), problem.data.labels.flat().end()}, 0, 120);
  }();
  // Least squares would have 1.5 times its loss.
  BOOST_TEST(own < 1.5 * relative_loss(train(Additive({.waves = 0}), one_column), one_column));
  BOOST_TEST(own < relative_loss(train(Additive({.waves = 0, .pooling = 1000}), problem), problem));
}

BOOST_AUTO_TEST_CASE(the_scale_of_the_rows_weights_changes_nothing) {
  Problem problem = mixed_problem(400, 3);
  const JobResult plain = train(Additive({}), problem);
  problem.data.weights.assign(400, 1024);
  BOOST_CHECK(train(Additive({}), problem).outputs == plain.outputs);
  BOOST_TEST(relative_loss(plain, problem) < 0.6);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
