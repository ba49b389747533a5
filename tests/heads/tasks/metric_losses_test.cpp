#include <boost/test/unit_test.hpp>
#include <cmath>

#include "heads/tasks/class_weighted.h"
#include "heads/tasks/regression.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

void check_slopes_by_differences(const Head& head, Matrix logits, const Matrix& labels) {
  constexpr float nudge = 1e-2F;
  Matrix gradient = logits;
  head.total_loss({logits, labels}, {.gradient = gradient});
  for (std::size_t i = 0; i < logits.flat().size(); ++i) {
    const auto loss_at = [&](float by) {
      Matrix nudged = logits;
      nudged.flat()[i] += by;
      return head.total_loss({nudged, labels}, {});
    };
    BOOST_TEST(near(gradient.flat()[i], (loss_at(nudge) - loss_at(-nudge)) / (2 * nudge), 2e-3));
  }
}

BOOST_AUTO_TEST_SUITE(losses_for_metrics)

BOOST_AUTO_TEST_CASE(the_logarithmic_losses_are_the_metrics_of_their_own_predictions) {
  using Kind = RegressionLoss::Kind;
  const std::array targets{Target{.mean = 3, .scale = 4, .magnitude = 10}};
  const Matrix logits{{-1}, {0.5F}, {2}};
  const Matrix labels{{2}, {0.25F}, {7}};
  for (const Kind kind : {Kind::squared_log, Kind::relative}) {
    const RegressionHead head(targets, {kind});
    const Matrix predictions = head.predict(logits);
    double loss = 0;
    double error = 0;
    for (std::size_t row = 0; row < 3; ++row) {
      const double predicted = 10.0 * predictions(row, 0);
      const double actual = 10.0 * labels(row, 0);
      loss += kind == Kind::relative ? std::abs(predicted / actual - 1)
                                     : std::pow(std::log((1 + predicted) / (1 + actual)), 2);
      error += std::abs(predicted - actual);
    }
    const Scores scores = head.score({logits, labels});
    BOOST_TEST(near(average_loss(scores), loss / 3));
    BOOST_TEST(near(find_score(scores, "mae").value, error / 3));
    check_slopes_by_differences(head, logits, labels);
  }
  BOOST_TEST(RegressionHead(targets, {Kind::squared_log}).predict(Matrix{{-50}})(0, 0) == 0);
}

BOOST_AUTO_TEST_CASE(the_best_constant_for_mape_is_the_median_under_weights_of_one_over_the_label) {
  const std::array targets{Target{.mean = 5, .scale = 3}};
  const RegressionHead head(targets, {RegressionLoss::Kind::relative});
  // 1/2 + 1/3 is over half of 1/2 + 1/3 + 1/4 + 1/8 + 1/9.
  const std::vector<float> logit = head.constant_logits(Matrix{{2}, {3}, {4}, {8}, {9}}, {});
  BOOST_TEST(near(head.predict(as_column(logit))(0, 0), 3, 1e-4));
}

BOOST_AUTO_TEST_CASE(quantiles_never_cross_and_are_scored_as_they_are_predicted) {
  const std::array targets{Target{.name = "y", .head = "low"}, Target{.name = "y", .head = "high"}};
  const RegressionHead head(targets, {.kind = RegressionLoss::Kind::quantile, .quantiles = {0.1, 0.9}});
  const Matrix logits{{1, 2}, {3, 2}};
  BOOST_TEST(near(head.predict(logits).flat(), {1, 2, 3, 3}));
  const Scores scores = head.score({logits, Matrix{{0, 0}, {4, 4}}});
  BOOST_TEST(near(average_loss(scores), (0.9 * 1 + 0.1 * 2 + 0.1 * 1 + 0.9 * 1) / 4));
  BOOST_TEST(near(find_score(scores, "mae/high/y").value, (2 + 1) / 2.0));
}

BOOST_AUTO_TEST_CASE(class_weights_weigh_the_rows_and_leave_the_best_probabilities_calibrated) {
  const Labels rows{.values = {{0}, {0}, {0}, {1}}};
  for (const Task task : {Task::binary, Task::multiclass}) {
    const Target target{.name = "y", .task = task, .classes = {"no", "yes"}};
    const std::vector<float> weights = weigh_classes({.is_balanced = true}, target, rows);
    BOOST_TEST(near(weights, {2 / 3.0, 2}));
    BOOST_TEST(near(weigh_classes({.by_name = {{"yes", 3}}}, target, rows), {2 / 3.0, 2}));
    BOOST_TEST(
        refuses([&] { weigh_classes({.by_name = {{"maybe", 3}}}, target, rows); }, {"class_weights", "'maybe'"}));

    const ClassWeightedHead head(make_head(target), weights);
    const Matrix logits = repeat_row(head.constant_logits(rows.values, {}), 4);
    BOOST_TEST(near(head.predict(logits)(0, 1), 0.25));
    Matrix gradient = logits;
    // To the weighted loss the classes look even: each row costs log 2, and their pulls cancel.
    BOOST_TEST(near(head.total_loss({logits, rows.values}, {.gradient = gradient}), 4 * std::log(2)));
    BOOST_TEST(near(gradient(3, 0), -3 * gradient(0, 0)));
    Random random(1);
    check_slopes_by_differences(head, random_matrix(4, logits.columns(), random, -2, 2), rows.values);
  }
  BOOST_TEST(near(decision_under(std::array{2 / 3.F, 2.F}, Task::binary).threshold.value(), 0.25));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
