#include "adanet/data/split/copies.h"

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <functional>

#include "adanet/base/random.h"

namespace adanet::testing {
namespace {

/// Three features and a label for each row.
Dataset rows_of(std::size_t count, const std::function<std::array<double, 4>(std::size_t)>& row_at) {
  Dataset data{.features = Matrix(count, 3), .labels = Matrix(count, 1)};
  for (std::size_t row = 0; row < count; ++row) {
    const std::array<double, 4> values = row_at(row);
    for (std::size_t column = 0; column < 3; ++column) data.features(row, column) = static_cast<float>(values[column]);
    data.labels(row, 0) = static_cast<float>(values[3]);
  }
  return data;
}

std::array<double, 4> measured(std::size_t seed) {
  Random random(seed);
  return {random.normal(), seed % 7 == 0 ? NAN : random.normal(), 1, static_cast<double>(random.below(2))};
}

BOOST_AUTO_TEST_SUITE(copied_rows)

BOOST_AUTO_TEST_CASE(each_copy_names_the_first_of_its_kind_even_with_missing_values) {
  const std::vector<Row> firsts = first_copies(rows_of(260, [](std::size_t row) { return measured(row % 100); }));
  BOOST_REQUIRE(firsts.size() == 260);
  for (Row row = 0; row < 260; ++row) BOOST_TEST(firsts[row] == row % 100);
  BOOST_TEST(first_copies(rows_of(260, measured)).empty());
}

BOOST_AUTO_TEST_CASE(one_copy_is_found_at_the_far_end_of_a_long_table) {
  for (const std::size_t rows : {262'144, 300'001}) {
    const Dataset data = rows_of(rows, [&](std::size_t row) -> std::array<double, 4> {
      const auto own = static_cast<double>(row + 1 == rows ? 5 : row);
      return {own + 0.5, 0.25 - own, 1, 0};
    });
    const std::vector<Row> firsts = first_copies(data);
    BOOST_REQUIRE(firsts.size() == rows);
    BOOST_TEST(firsts.back() == 5U);
  }
}

BOOST_AUTO_TEST_CASE(rows_that_are_equal_by_chance_are_no_copies) {
  Random random(1);
  const Dataset answers = rows_of(500, [&](std::size_t /*row*/) -> std::array<double, 4> {
    const auto answer = [&] { return static_cast<double>(random.below(5)); };
    const double first = answer();
    return {first, answer(), answer(), first > 2 ? 1. : 0.};
  });
  BOOST_TEST(first_copies(answers).empty());
  BOOST_TEST(count_copies(answers, answers) == 0);
}

BOOST_AUTO_TEST_CASE(repeated_observations_with_their_own_labels_are_no_copies) {
  Random random(2);
  const Dataset trials = rows_of(400, [&](std::size_t row) {
    std::array<double, 4> values = measured(row % 100);
    values[3] = static_cast<double>(random.below(2));
    return values;
  });
  BOOST_TEST(first_copies(trials).empty());
}

BOOST_AUTO_TEST_CASE(groups_that_share_a_copy_become_one) {
  std::vector<std::uint32_t> groups(40);
  std::vector<Row> firsts(40);
  for (Row row = 0; row < 40; ++row) {
    groups[row] = row / 2;
    firsts[row] = row;
  }
  firsts[9] = 2;
  const std::vector<std::uint32_t> joined = join_copies(groups, firsts);
  groups[8] = groups[9] = 1;
  BOOST_TEST(joined == groups);
}

BOOST_AUTO_TEST_CASE(new_rows_that_were_trained_on_are_counted) {
  const Dataset later = rows_of(50, [](std::size_t row) { return measured(80 + row); });
  BOOST_TEST(count_copies(rows_of(100, measured), later) == 20);
}

BOOST_AUTO_TEST_CASE(copies_may_name_different_sources_or_be_of_few_rows) {
  const std::vector<Row> firsts = first_copies(rows_of(200, [](std::size_t row) {
    std::array<double, 4> values = measured(row % 100);
    values[2] = row < 100 ? 1 : 2;
    return values;
  }));
  BOOST_REQUIRE(firsts.size() == 200);
  for (Row row = 0; row < 200; ++row) BOOST_TEST(firsts[row] == row % 100);
  const Dataset few = rows_of(400, [](std::size_t row) {
    Random random(row % 40);
    return std::array{random.normal(), random.normal(), random.normal(), 1.0};
  });
  BOOST_TEST(first_copies(few).at(399) == 39U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
