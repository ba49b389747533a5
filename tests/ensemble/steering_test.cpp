#include "ensemble/steering.h"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>

#include "ensemble/complexity_regularized.h"
#include "tests/ensemble/members.h"
#include "tests/support/checks.h"
#include "tests/support/objectives.h"

namespace adanet::testing {
namespace {

/// The truth is a standard normal signal. One member knows it where the feature is 1, and the other where it is 0.
struct Specialists {
  static constexpr std::size_t count = 3000;
  Problem problem;
  std::vector<Member> members;
  Labels labels;
  std::vector<Row> rows = std::vector<Row>(count);
  std::array<RowRange, 1> all{{{0, count}}};
  FrozenEnsemble previous;

  explicit Specialists(const Target& target) {
    problem.schema = {.features = {{"is_first"}}, .targets = {target}};
    problem.head = make_head(target);
    problem.data = {Matrix(count, 1), Matrix(count, 1)};
    std::array outputs{Matrix(count, 1), Matrix(count, 1)};
    Random random(3);
    for (std::size_t row = 0; row < count; ++row) {
      const double signal = random.normal();
      problem.data.features(row, 0) = static_cast<float>(row % 2);
      for (std::size_t j = 0; j < 2; ++j)
        outputs.at(j)(row, 0) = static_cast<float>(row % 2 == j ? random.normal() : signal);
      const bool is_positive = random.uniform() < 1 / (1 + std::exp(1 - 2 * signal));
      problem.data.labels(row, 0) = target.classes.empty() ? static_cast<float>(signal) : (is_positive ? 1 : 0);
    }
    members = {member("first", outputs[0]), member("second", outputs[1])};
    labels.values = problem.data.labels;
    std::iota(rows.begin(), rows.end(), 0);
  }

  std::optional<Mixture> steered_by(OwnMetric::RowLoss loss) {
    search_for(problem, std::move(loss));
    const MixingTask task{*problem.head, members, labels, all, previous};
    return steer(task, ComplexityRegularized({.use_bias = true}).fit(task),
                 MetricSample(*problem.objective, {problem.data, rows, all}));
  }

  Matrix predictions_of(const Mixture& mixture) const {
    Matrix logits(count, 1);
    mix(members, mixture, 0, logits);
    return problem.head->predict(logits);
  }
};

double error_in(const Examples& batch, std::size_t row) {
  return batch.predictions.row(row).back() - batch.labels(row, 0);
}
double error_where_first(const Examples& batch, std::size_t row) {
  return batch.features(row, 0) * std::pow(error_in(batch, row), 2);
}

BOOST_AUTO_TEST_SUITE(steering)

BOOST_AUTO_TEST_CASE(a_metric_that_agrees_with_the_loss_moves_nothing) {
  BOOST_TEST(!Specialists({}).steered_by(
      [](const Examples& batch, std::size_t row) { return std::pow(error_in(batch, row), 2); }));
}

BOOST_AUTO_TEST_CASE(weight_goes_to_the_member_that_the_metric_cares_about) {
  const std::optional<Mixture> mixture = Specialists({}).steered_by(error_where_first);
  BOOST_TEST(near(strengths(mixture.value()), {1, 0}, 0.05));
}

BOOST_AUTO_TEST_CASE(a_numbers_bias_follows_a_lopsided_metric_to_its_quantile) {
  Specialists rows({});
  const Matrix predictions = rows.predictions_of(rows.steered_by([](const Examples& batch, std::size_t row) {
                                                       return std::max(error_in(batch, row), -9 * error_in(batch, row));
                                                     })
                                                     .value());
  const auto covered =
      std::ranges::count_if(rows.rows, [&](Row row) { return predictions(row, 0) > rows.labels.values(row, 0); });
  BOOST_TEST(near(static_cast<double>(covered) / Specialists::count, 0.9, 0.03));
}

BOOST_AUTO_TEST_CASE(probabilities_are_calibrated_after_the_weights_have_moved) {
  Specialists rows({.task = Task::binary, .classes = {"no", "yes"}});
  const Mixture mixture = rows.steered_by(error_where_first).value();
  BOOST_TEST(strengths(mixture)[0] > 3 * strengths(mixture)[1]);
  const Matrix chances = rows.predictions_of(mixture);
  double excess = 0;
  double overconfidence = 0;
  for (const Row row : rows.rows) {
    const double error = chances(row, 1) - rows.labels.values(row, 0);
    excess += error / Specialists::count;
    overconfidence += error * std::log(chances(row, 1) / chances(row, 0)) / Specialists::count;
  }
  BOOST_TEST(near(excess, 0, 2e-3));
  BOOST_TEST(near(overconfidence, 0, 2e-3));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
