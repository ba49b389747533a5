#include "ensemble/tempering.h"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/graph/execution/predict.h"
#include "subnetworks/members/frozen_graph.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

const Target two_classes{"y", Task::binary, {"n", "y"}};

/// A thousand rows with log odds of 30 for the positive class, of which the first `mistakes` are negative.
std::optional<Tempering> tempering_after(std::size_t mistakes, std::span<const float> weights = {}) {
  const Matrix logits = repeat_row(std::array{30.F}, 1000);
  Matrix labels = repeat_row(std::array{1.F}, 1000);
  std::ranges::fill(labels.flat().first(mistakes), 0.F);
  return fit_tempering(*make_head(two_classes), {logits, labels, weights});
}

float limit_of(const std::optional<Tempering>& tempering) { return tempering.value_or(Tempering()).limit; }

BOOST_AUTO_TEST_SUITE(tempering)

BOOST_AUTO_TEST_CASE(odds_beyond_the_limit_count_for_a_tenth_in_held_out_rows_and_in_the_model) {
  const Matrix logits{{2, -14, 24}, {1, 0, -1}};
  for (const bool compete : {false, true}) {
    const Tempering tempering{4, compete};
    const auto expected =
        compete ? std::vector<double>{18.2, 16.6, 24, 1, 0, -1} : std::vector<double>{2, -5, 6, 1, 0, -1};
    Matrix heldout = logits;
    temper(heldout, tempering);
    BOOST_TEST(near(heldout.flat(), expected));

    Graph graph;
    const Value features = graph.input(features_input, Shape::rows_of(3));
    const Value mixed =
        mix_values(std::array{MemberValues{features}}, {.weights = {1}, .tempering = tempering}, features, 3);
    BOOST_TEST(near(predict(graph, mixed.id(), logits).flat(), expected));
  }
}

BOOST_AUTO_TEST_CASE(rows_without_a_mistake_vouch_for_odds_of_ten_times_their_number) {
  BOOST_TEST(near(limit_of(tempering_after(0)), std::log(10'000), 1e-5));
  std::vector<float> weights(1000, 50);
  weights[0] = 0.5;
  BOOST_TEST(near(limit_of(tempering_after(0, weights)), std::log(10 * (1 + 999 * 100)), 1e-5));
  weights[0] = 1e-9F;
  BOOST_TEST(near(limit_of(tempering_after(0, weights)), std::log(10 * 1000 * 100), 1e-5));
}

BOOST_AUTO_TEST_CASE(sure_mistakes_lower_the_limit_until_the_odds_are_about_theirs) {
  Matrix logit{{30}};
  temper(logit, {limit_of(tempering_after(3))});
  BOOST_TEST(near(logit(0, 0), std::log(997.0 / 3), 0.1));
}

BOOST_AUTO_TEST_CASE(numbers_are_never_tempered) {
  const Matrix values{{30, 30}};
  BOOST_TEST(!fit_tempering(*make_head(Target{"y"}), {Matrix{{30}}, Matrix{{30}}}));
  BOOST_TEST(!fit_tempering(*make_head(std::array{Target{"size"}, two_classes}), {values, Matrix{{30, 1}}}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
