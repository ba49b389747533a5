
#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <map>

#include "adanet/data/split/row_sampler.h"
#include "adanet/data/split/splitter.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

constexpr std::size_t rows = 100'000;

RowSampler::Sample sample_of(std::size_t wanted, const std::function<RowSampler::Keys(std::size_t)>& keys_of) {
  RowSampler sampler(wanted, Random(1));
  for (std::size_t id = 0; id < rows; ++id) sampler.add(keys_of(id));
  return sampler.take();
}

BOOST_AUTO_TEST_SUITE(row_sampler)

BOOST_AUTO_TEST_CASE(a_sample_comes_from_all_over_and_holds_any_smaller_one) {
  const auto plain = [](std::size_t id) { return RowSampler::Keys{id}; };
  const RowSampler::Sample large = sample_of(4000, plain);
  BOOST_TEST(large.ids.size() == 4000U);
  BOOST_TEST(large.weights.empty());
  BOOST_TEST(near(static_cast<double>(large.ids[2000]), rows / 2.0, 0.05));
  BOOST_TEST(std::ranges::includes(large.ids, sample_of(500, plain).ids));
  BOOST_TEST(sample_of(2 * rows, plain).ids.size() == rows);
}

BOOST_AUTO_TEST_CASE(rare_classes_stay_and_their_weights_restore_their_shares) {
  const auto label_of = [](std::size_t id) -> std::uint32_t { return id >= rows - 3 ? 2 : id % 100 == 0 ? 1 : 0; };
  const auto [ids, weights] = sample_of(4000, [&](std::size_t id) { return RowSampler::Keys{id, label_of(id)}; });
  std::array<double, 3> counts{};
  std::array<double, 3> masses{};
  for (std::size_t i = 0; i < ids.size(); ++i) {
    ++counts.at(label_of(ids[i]));
    masses.at(label_of(ids[i])) += weights.at(i);
  }
  BOOST_TEST(counts[2] == 3);
  BOOST_TEST(counts[1] > 150);
  BOOST_TEST(near(masses[1] / masses[0] / 0.0101, 1, 0.2));
  BOOST_TEST(near(masses[2] / masses[0] / 3.03e-5, 1, 0.05));
}

BOOST_AUTO_TEST_CASE(small_groups_stay_whole_and_huge_ones_are_all_there) {
  for (const std::size_t groups : {10'000, 4}) {
    std::map<std::size_t, std::size_t> sizes;
    for (const std::size_t id :
         sample_of(4000, [&](std::size_t row) { return RowSampler::Keys{row, 0, row % groups}; }).ids)
      ++sizes[id % groups];
    const auto is_right = [&](const auto& group) { return groups == 4 ? group.second > 800 : group.second == 10; };
    BOOST_TEST(std::ranges::count_if(sizes, is_right) >=
               static_cast<std::ptrdiff_t>(std::min<std::size_t>(groups, 395)));
    BOOST_TEST(sizes.size() <= 400U);
  }
}

BOOST_AUTO_TEST_CASE(half_of_a_sample_is_the_latest_rows_wherever_they_stand) {
  const auto time_of = [](std::size_t id) { return static_cast<double>(id * 7919 % rows); };
  const auto ids = sample_of(4000, [&](std::size_t id) { return RowSampler::Keys{.id = id, .time = time_of(id)}; }).ids;
  BOOST_TEST(ids.size() == 4000U);
  BOOST_TEST(std::ranges::count_if(ids, [&](std::size_t id) { return time_of(id) >= rows - 2000; }) == 2000);
  BOOST_TEST(std::ranges::count_if(ids, [&](std::size_t id) { return time_of(id) < rows / 2.0; }) > 900);
}

BOOST_AUTO_TEST_CASE(a_holdout_in_one_pass_has_each_classes_share_and_keeps_copies_together) {
  Dataset data{.features = Matrix(10'000, 1), .labels = Matrix(10'000, 1), .groups_are_copies = true};
  for (Row row = 0; row < data.rows(); ++row) {
    data.groups.push_back(row % 5000);
    data.labels(row, 0) = row % 5000 < 100 ? 1 : 0;
  }
  const Fold fold = Splitter(data, true, Random(1)).holdout_in_one_pass(0.1).folds.front();
  BOOST_TEST(fold.heldout.size() == 1000U);
  BOOST_TEST(std::ranges::count_if(fold.heldout, [&](Row row) { return data.labels(row, 0) == 1; }) == 20);
  BOOST_TEST(std::ranges::none_of(
      fold.heldout, [&](Row row) { return std::ranges::binary_search(fold.training, (row + 5000) % 10'000); }));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
