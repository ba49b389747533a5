#include "subnetworks/trees/columns/target_statistics.h"

#include <boost/test/unit_test.hpp>
#include <numeric>

namespace adanet::trees {
namespace {

/// For rows that all have the code 1, of the codes 0 and 1.
TargetStatistic statistic_of(const Dataset& data, const std::vector<float>& targets) {
  std::vector<Row> training(targets.size());
  std::iota(training.begin(), training.end(), 0);
  return RowHistory(data, training, Random(3)).statistic(std::vector<std::uint32_t>(targets.size(), 1), 2, targets);
}

/// Whether `row`'s statistic uses `source`'s target. With only that target set, a row that does not use it has at most
/// the prior, and one that does has more.
bool learns_from(const Dataset& data, std::size_t rows, std::size_t row, std::size_t source) {
  std::vector<float> targets(rows);
  targets[source] = 1;
  return statistic_of(data, targets).of_rows[row] > 1.001F / static_cast<float>(rows);
}

}  // namespace

BOOST_AUTO_TEST_SUITE(target_statistics)

BOOST_AUTO_TEST_CASE(a_row_sees_strictly_earlier_rows_and_the_table_sees_all) {
  // The prior is 4.
  const TargetStatistic statistic = statistic_of({.times = {2, 0, 1, 1}}, {7, 2, 1, 6});
  BOOST_TEST(statistic.of_rows == (std::vector<float>{(9 + 4) / 4.F, 4, (2 + 4) / 2.F, (2 + 4) / 2.F}));
  BOOST_TEST(statistic.table == (std::vector<float>{4, (16 + 4) / 5.F}));
}

BOOST_AUTO_TEST_CASE(weights_count_relative_to_their_mean) {
  // The weights become 1.5 and 0.5, and the prior is 1.
  const TargetStatistic statistic = statistic_of({.weights = {30, 10}, .times = {0, 1}}, {0, 4});
  BOOST_TEST(statistic.of_rows == (std::vector<float>{1, 1 / 2.5F}));
}

BOOST_AUTO_TEST_CASE(of_two_rows_exactly_one_learns_from_the_other) {
  for (std::size_t a = 0; a < 6; ++a) {
    BOOST_CHECK(!learns_from({}, 6, a, a));
    for (std::size_t b = 0; b < a; ++b) BOOST_CHECK_NE(learns_from({}, 6, a, b), learns_from({}, 6, b, a));
  }
}

BOOST_AUTO_TEST_CASE(rows_of_one_group_never_learn_from_each_other) {
  const Dataset data{.groups = {0, 1, 2, 0, 1, 2}};
  for (std::size_t a = 0; a < 6; ++a) {
    for (std::size_t b = 0; b < 6; ++b) {
      BOOST_CHECK_EQUAL(learns_from(data, 6, a, b) || learns_from(data, 6, b, a), data.groups[a] != data.groups[b]);
    }
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace adanet::trees
