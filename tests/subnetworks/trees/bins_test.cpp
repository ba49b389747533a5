#include "subnetworks/trees/columns/bins.h"

#include <algorithm>
#include <boost/test/unit_test.hpp>

#include "subnetworks/trees/columns/bin_reader.h"
#include "tests/subnetworks/trees/tree_fixtures.h"

namespace adanet::trees::fixtures {
namespace {

std::vector<Bin> bins_of(const BinEdges& edges, const std::vector<float>& values) {
  std::vector<Bin> bins(values.size());
  edges.assign(values, bins);
  return bins;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(tree_bins)

BOOST_AUTO_TEST_CASE(few_distinct_values_each_get_a_bin_and_missing_values_the_next) {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const std::vector<float> values{-infinity, -3e38F, 1, std::nextafter(1.F, 2.F), 3e38F, infinity, missing};
  BOOST_CHECK((bins_of(BinEdges(values, 255), values) == std::vector<Bin>{0, 1, 2, 3, 4, 5, 6}));
}

BOOST_AUTO_TEST_CASE(a_common_value_gets_one_bin_and_the_rest_are_even) {
  std::vector<float> values(1000);
  std::iota(values.begin(), values.begin() + 90, 1.F);
  const std::vector<Bin> bins = bins_of(BinEdges(values, 10), values);
  BOOST_CHECK_EQUAL(std::ranges::count(bins, 0), 910);
  for (Bin bin = 1; bin < 10; ++bin) BOOST_CHECK_EQUAL(std::ranges::count(bins, bin), 10);
}

BOOST_AUTO_TEST_CASE(shared_edges_ignore_rows_that_no_fold_trains_on) {
  const Problem problem = problem_of({{1}, {2}, {3}, {4}}, {0, 0, 0, 0}, 0, 2);
  BOOST_CHECK((bin_numbers(problem, 255, std::vector<Row>{0, 1, 2, 3}, {})[0] == std::vector<Bin>{0, 1, 1, 1}));
}

BOOST_AUTO_TEST_CASE(binning_gives_up_once_the_deadline_has_passed) {
  BOOST_CHECK_THROW(shared_edges(mixed_problem(10, 0), 255, Deadline::in(-1)), OutOfTime);
}

BOOST_AUTO_TEST_CASE(a_large_table_reads_the_same_bins_for_small_and_large_nodes) {
  constexpr std::size_t rows = 40'001;
  Random random(2);
  std::vector<Column> columns(70, Column{.bins = std::vector<Bin>(rows)});
  for (Column& column : columns) {
    for (Bin& bin : column.bins) bin = static_cast<Bin>(random.bits());
  }
  const BinReader reader(columns, rows);
  for (const std::size_t column : {0, 63, 69}) {
    const StridedBins few = reader.for_node(column, 10);
    const StridedBins all = reader.for_node(column, rows);
    BOOST_CHECK(few.is_far() && !all.is_far());
    for (const std::size_t row : {0, 511, 512, 40'000}) {
      BOOST_CHECK(few[row] == columns[column].bins[row] && all[row] == few[row]);
    }
  }
}

BOOST_AUTO_TEST_CASE(infinities_among_many_numbers_get_the_first_and_last_bins) {
  std::vector<float> values{-HUGE_VALF, HUGE_VALF};
  for (int i = 0; i < 200; ++i) values.push_back(static_cast<float>(i * 37 % 200));
  std::vector<Bin> bins(values.size());
  BinEdges(values, 255).assign(values, bins);
  BOOST_TEST((bins[0] == 0 && bins[1] == 201));
  for (std::size_t i = 2; i < values.size(); ++i) BOOST_TEST(bins[i] == values[i] + 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace adanet::trees::fixtures
