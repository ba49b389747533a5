#include <boost/test/unit_test.hpp>

#include "estimator/iteration/selection.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

std::size_t pick(const std::vector<double>& values, const SelectionRules& rules = {},
                 Direction better = Direction::lower) {
  Scores entries;
  for (const double value : values) entries.push_back({"metric", value, better});
  return select(entries, rules).index;
}

constexpr SelectionRules later{.has_previous = true};

BOOST_AUTO_TEST_SUITE(selection_rules)

BOOST_AUTO_TEST_CASE(the_best_value_wins_in_the_metrics_direction) {
  BOOST_TEST(pick({2, 1, 3}) == 1);
  BOOST_TEST(pick({2, 1, 3}, {}, Direction::higher) == 2);
  BOOST_TEST(pick({1, 2, 3}, later) == 0);
  BOOST_TEST(pick({2, 1, 3}, later, Direction::higher) == 2);
}

BOOST_AUTO_TEST_CASE(a_tie_goes_to_the_lowest_index) {
  BOOST_TEST(pick({2, 1, 1}) == 1);
  BOOST_TEST(pick({1, 1, 1}, later) == 0);
}

BOOST_AUTO_TEST_CASE(not_a_number_never_wins) {
  BOOST_TEST(pick({not_a_number, 5, not_a_number}) == 1);
  BOOST_TEST(pick({not_a_number, 5}, later) == 1);
  BOOST_TEST(pick({5, not_a_number}, {.has_previous = true, .force_grow = true}) == 0);
  BOOST_TEST(refuses([] { pick({not_a_number, not_a_number}); }, {"search.evaluator.metric", "not defined"}));
}

BOOST_AUTO_TEST_CASE(any_finite_loss_replaces_an_infinite_one) {
  BOOST_TEST(pick({std::numeric_limits<double>::infinity(), 5}, {.has_previous = true, .min_gain = 1e-5}) == 1);
}

BOOST_AUTO_TEST_CASE(force_grow_drops_the_previous_ensemble) {
  BOOST_TEST(pick({1, 3, 2}, {.has_previous = true, .force_grow = true}) == 2);
}

BOOST_AUTO_TEST_CASE(a_gain_must_exceed_its_share_of_the_previous_score) {
  const SelectionRules rules{.has_previous = true, .min_gain = 0.1};
  BOOST_TEST(pick({100, 91}, rules) == 0);
  BOOST_TEST(pick({100, 89}, rules) == 1);
  BOOST_TEST(pick({-100, -91}, rules, Direction::higher) == 0);
  BOOST_TEST(pick({-100, -89}, rules, Direction::higher) == 1);
  BOOST_TEST(pick({100, 99}, {.min_gain = 0.1}) == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
