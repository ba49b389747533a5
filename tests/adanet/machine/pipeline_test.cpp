#include "adanet/machine/pipeline.h"

#include <latch>

#include "adanet/base/error.h"
#include "adanet/machine/threads.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

Pipeline<int> counting_up_to(int count) {
  return Pipeline<int>([next = 0, count](int& item) mutable { return (item = next++) < count; });
}

BOOST_AUTO_TEST_SUITE(pipelines)

BOOST_AUTO_TEST_CASE(items_leave_in_order_and_only_so_many_are_under_way) {
  std::vector<int> expected(1000);
  for (int i = 0; i < 1000; ++i) expected[i] = i * i;
  for (const std::size_t threads : {1, 2, 5}) {
    std::vector<int> left;
    std::atomic<int> under_way = 0;
    int most = 0;
    with_threads(threads, [&] {
      counting_up_to(1000)
          .in_order([&](int& /*item*/) { most = std::max(most, ++under_way); })
          .in_parallel([](int& item) { item *= item; })
          .in_order([&](int& item) {
            left.push_back(item);
            --under_way;
          })
          .run(3);
    });
    BOOST_CHECK(left == expected);
    BOOST_TEST(most <= 3);
  }
}

BOOST_AUTO_TEST_CASE(the_earliest_items_fault_is_thrown_though_a_later_one_failed_first) {
  std::vector<int> left;
  std::latch later_has_failed(1);
  const auto fail = [&](int& item) {
    if (item == 2) later_has_failed.wait();
    if (item == 3) later_has_failed.count_down();
    if (item == 2 || item == 3) throw InputError("item " + std::to_string(item));
  };
  const auto run = [&] {
    counting_up_to(100).in_parallel(fail).in_order([&](int& item) { left.push_back(item); }).run(4);
  };
  BOOST_TEST(refuses([&] { with_threads(2, run); }, {"item 2"}));
  BOOST_CHECK(left == std::vector({0, 1}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
