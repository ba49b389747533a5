#include <boost/test/unit_test.hpp>
#include <numeric>
#include <set>

#include "adanet/data/split/splitter.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

using Rows = std::vector<Row>;

Dataset rows_of(std::size_t count) { return {.features = Matrix(count, 1), .labels = Matrix(count, 1)}; }

Rows first_rows(std::size_t count) {
  Rows rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

Rows sorted(Rows rows, const Rows& more = {}) {
  rows.insert(rows.end(), more.begin(), more.end());
  std::ranges::sort(rows);
  return rows;
}

std::vector<std::uint32_t> random_keys(std::size_t count, std::size_t distinct) {
  Random random(5);
  std::vector<std::uint32_t> keys(count);
  for (auto& key : keys) key = static_cast<std::uint32_t>(random.below(distinct));
  return keys;
}

/// Every pair of rows that learn and rows that validate them: each fold's, and each cross-fit's.
std::vector<Fold> all_divisions(const Splits& splits) {
  std::vector<Fold> divisions = splits.folds;
  const Rows scored = splits.scored_rows();
  const auto append = [&](RowRange range, Rows& rows) {
    for (std::size_t i = 0; i < range.count; ++i) rows.push_back(scored.at(range.first + i));
  };
  BOOST_REQUIRE(!splits.cross_fits.empty());
  for (const CrossFit& fit : splits.cross_fits) {
    Fold& division = divisions.emplace_back();
    for (const RowRange range : fit.fitted) append(range, division.training);
    append(fit.validated, division.heldout);
    BOOST_REQUIRE(!division.training.empty() && !division.heldout.empty());
  }
  return divisions;
}

std::set<std::uint32_t> keys_of(const Rows& rows, const std::vector<std::uint32_t>& keys) {
  std::set<std::uint32_t> found;
  for (const Row row : rows) found.insert(keys[row]);
  return found;
}

void check_keys_stay_apart(const Splits& splits, const std::vector<std::uint32_t>& keys) {
  for (const Fold& division : all_divisions(splits)) {
    const auto learning = keys_of(division.training, keys);
    BOOST_CHECK(std::ranges::none_of(division.heldout, [&](Row row) { return learning.contains(keys[row]); }));
  }
}

void check_time_order(const Splits& splits, const std::vector<std::uint32_t>& times) {
  for (const Fold& division : all_divisions(splits)) {
    BOOST_TEST(*keys_of(division.training, times).rbegin() < *keys_of(division.heldout, times).begin());
  }
}

BOOST_AUTO_TEST_SUITE(splitting)

BOOST_AUTO_TEST_CASE(folds_hold_out_each_row_once_and_train_on_the_rest) {
  const Dataset data = rows_of(103);
  for (const std::size_t count : {2, 5, 8}) {
    const Splits splits = Splitter(data, false, Random(1)).folds(count);
    BOOST_TEST(splits.folds.size() == count);
    BOOST_CHECK(sorted(splits.scored_rows()) == first_rows(103));
    BOOST_TEST(splits.validated().count == 103);
    for (const Fold& division : all_divisions(splits))
      BOOST_CHECK(sorted(division.training, division.heldout) == first_rows(103));
    for (const Fold& fold : splits.folds) BOOST_TEST(fold.heldout.size() - 103 / count <= 1);
  }
}

BOOST_AUTO_TEST_CASE(the_seed_decides_which_rows_are_held_out) {
  const Dataset data = rows_of(100);
  const auto heldout = [&](std::uint64_t seed) {
    return Splitter(data, false, Random(seed)).holdout(0.2).scored_rows();
  };
  BOOST_TEST(heldout(1).size() == 20);
  BOOST_CHECK(heldout(1) == heldout(1));
  BOOST_CHECK(sorted(heldout(1)) != sorted(heldout(2)));
}

BOOST_AUTO_TEST_CASE(stratified_splits_give_each_part_its_share_of_a_rare_class) {
  Dataset data = rows_of(200);
  for (std::size_t row = 0; row < 10; ++row) data.labels(row, 0) = 1;
  for (std::uint64_t seed = 0; seed < 5; ++seed) {
    const Splitter splitter(data, true, Random(seed));
    for (const Splits& splits : {splitter.folds(5), splitter.holdout(0.2)}) {
      for (const Fold& fold : splits.folds) {
        BOOST_TEST(fold.heldout.size() == 40);
        BOOST_TEST(std::ranges::count_if(fold.heldout, [](Row row) { return row < 10; }) == 2);
      }
    }
  }
}

BOOST_AUTO_TEST_CASE(a_group_is_never_parted_by_a_fold_or_a_cross_fit) {
  Dataset data = rows_of(300);
  Random random(1);
  data.labels = random_classes(300, 3, random);
  data.groups = random_keys(300, 40);
  const Splitter splitter(data, true, random);
  for (const Splits& splits : {splitter.folds(4), splitter.folds(8), splitter.holdout(0.3)})
    check_keys_stay_apart(splits, data.groups);
}

BOOST_AUTO_TEST_CASE(only_earlier_rows_train_or_fit_weights_for_later_ones) {
  Dataset data = rows_of(300);
  data.times = random_keys(300, 80);
  const Splitter splitter(data, false, Random(1));
  for (const Splits& splits : {splitter.folds(2), splitter.folds(7), splitter.holdout(0.3)}) {
    check_time_order(splits, data.times);
    BOOST_TEST(splits.validated().first + splits.validated().count == splits.scored_rows().size());
  }
}

BOOST_AUTO_TEST_CASE(a_validation_file_is_held_out_whole) {
  const Dataset data = rows_of(30);
  const Splits splits = Splitter(data, false, Random(1)).tail(20);
  BOOST_CHECK(splits.folds.at(0).training == first_rows(20));
  BOOST_CHECK(sorted(splits.scored_rows(), first_rows(20)) == first_rows(30));
  check_keys_stay_apart(splits, first_rows(30));
}

BOOST_AUTO_TEST_CASE(a_validation_file_that_is_out_of_time_order_never_trains) {
  Dataset data = rows_of(8);
  data.times = {0, 1, 2, 3, 7, 6, 5, 4};
  const Splits splits = Splitter(data, false, Random(1)).tail(4);
  BOOST_CHECK(splits.folds.at(0).training == first_rows(4));
  check_time_order(splits, data.times);
}

BOOST_AUTO_TEST_CASE(assigned_folds_are_taken_as_given) {
  const Dataset data = rows_of(5);
  const Splits splits = Splitter(data, false, Random(1)).assigned(std::vector<std::uint32_t>{0, 1, 0, 2, 1});
  BOOST_CHECK((splits.scored_rows() == Rows{0, 2, 1, 4, 3}));
  BOOST_CHECK((splits.folds.at(1).training == Rows{0, 2, 3}));
}

BOOST_AUTO_TEST_CASE(without_validation_all_rows_train_and_are_scored) {
  const Dataset data = rows_of(5);
  const Splits splits = Splitter(data, false, Random(1)).none();
  BOOST_TEST(!splits.has_heldout());
  BOOST_TEST(splits.cross_fits.empty());
  BOOST_CHECK(splits.training_rows() == first_rows(5));
  BOOST_CHECK(splits.scored_rows() == first_rows(5));
}

BOOST_AUTO_TEST_CASE(too_few_groups_or_times_are_refused) {
  Dataset data = rows_of(6);
  data.groups = {0, 0, 1, 1, 2, 2};
  BOOST_TEST(refuses([&] { Splitter(data, false, Random()).folds(4); }, {"validation.folds", "at most 3"}));
  data.groups.clear();
  data.times.assign(6, 0);
  BOOST_TEST(refuses([&] { Splitter(data, false, Random()).holdout(0.5); }, {"validation: none"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
