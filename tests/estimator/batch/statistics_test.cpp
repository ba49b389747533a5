#include "estimator/batch/statistics.h"

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "estimator/batch/comparison.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

BOOST_AUTO_TEST_SUITE(experiment_statistics)

// s² = 2.5, so the error is √(2.5 · (1/5 + 1/4)) = 1.0607. Tables give t = 2.7764 for 4 degrees of freedom.
BOOST_AUTO_TEST_CASE(an_interval_allows_for_the_overlap_between_folds) {
  const Estimate estimate = estimate_mean(std::array{1.0, 2.0, 3.0, 4.0, 5.0}, 0.25);
  BOOST_TEST(near(std::array{estimate.mean, estimate.low, estimate.high}, {3, 0.05514, 5.94486}, 1e-4));
  BOOST_TEST(near(estimate.p_value, 0.04742, 1e-4));
  BOOST_TEST(std::isnan(estimate_mean(std::array{1.0}, 0.25).p_value));
  BOOST_TEST(estimate_mean(std::array{0.0, 0.0}, 0.25).p_value == 1);
}

BOOST_AUTO_TEST_CASE(holms_method_raises_the_lowest_most_and_keeps_the_order) {
  std::array<double, 4> p_values{0.04, NAN, 0.01, 0.03};
  adjust_for_multiple_tests(p_values);
  BOOST_TEST(near(p_values, {0.06, NAN, 0.03, 0.06}));
}

BOOST_AUTO_TEST_CASE(methods_are_ranked_and_paired_only_on_splits_that_they_share) {
  std::vector<SplitScores> runs;
  const auto add = [&](const char* method, std::size_t split, double accuracy) {
    runs.push_back({{"table", method, split}, {{"accuracy", accuracy, Direction::higher}}});
  };
  for (std::size_t split = 0; split < 4; ++split) {
    const double ease = 0.125 * static_cast<double>(split);
    add("base", split, 0.25 + ease);
    add("twin", split, 0.125 + ease);  // two seeds
    add("twin", split, 0.375 + ease);
    if (split > 0) add("good", split, 0.5 + ease + 0.001 * static_cast<double>(split));
  }
  const auto methods =
      compare_methods(runs, std::array{ExperimentTable{"table", "accuracy", 1.0 / 3}}, "base").at(0).methods;
  BOOST_TEST(
      near(std::array{methods.at(0).mean_rank, methods.at(1).mean_rank, methods.at(2).mean_rank}, {2.5, 2.5, 1}));
  BOOST_TEST(near(methods[2].difference.value().mean, 0.252));
  BOOST_CHECK(methods[0].verdict == MethodResult::Verdict::baseline);
  BOOST_CHECK(methods[1].verdict == MethodResult::Verdict::undecided);
  BOOST_CHECK(methods[2].verdict == MethodResult::Verdict::better);
  const auto orphans = compare_methods(runs, std::array{ExperimentTable{"table", "accuracy", 1.0 / 3}}, "failed");
  BOOST_CHECK(orphans.at(0).methods.at(2).verdict == MethodResult::Verdict::not_compared);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
