#pragma once

#include <oneapi/tbb/parallel_pipeline.h>

#include <atomic>
#include <exception>
#include <functional>
#include <limits>
#include <mutex>
#include <vector>

#include "adanet/base/denormals.h"

namespace adanet {

/// A loop that takes each item through some stages, with several items under way at once on the threads of
/// `with_threads`. It throws what the plain loop would: the fault of the earliest item that has one, after all the
/// items before it are through. No later item enters an ordered stage that the faulty one did not pass.
template <class Item>
class Pipeline {
 public:
  using Stage = std::function<void(Item&)>;

  /// `start` fills in the next item, or returns false if there is none. It is called in order.
  explicit Pipeline(std::function<bool(Item&)> start) : start_(std::move(start)) {}

  /// Adds a stage that takes one item at a time, in order, and so may keep state.
  Pipeline& in_order(Stage stage) { return add(tbb::filter_mode::serial_in_order, std::move(stage)); }
  Pipeline& in_parallel(Stage stage) { return add(tbb::filter_mode::parallel, std::move(stage)); }

  void run(std::size_t most_under_way) {
    // Items leave in order, so the next one's place is always free.
    std::vector<Item> items(most_under_way);
    const auto item = [&](std::size_t number) -> Item& { return items[number % items.size()]; };
    std::size_t started = 0;
    tbb::filter<void, std::size_t> filters(tbb::filter_mode::serial_in_order, [&](tbb::flow_control& flow) {
      bool is_started = false;
      attempt(started, [&] { is_started = start_(item(started)); });
      if (!is_started) flow.stop();
      return started++;
    });
    for (const Step& step : steps_) {
      filters = filters & tbb::filter<std::size_t, std::size_t>(step.mode, [&](std::size_t number) {
                  attempt(number, [&] { step.stage(item(number)); });
                  return number;
                });
    }
    const auto leave = [&](std::size_t number) { item(number) = Item(); };
    tbb::parallel_pipeline(items.size(),
                           filters & tbb::filter<std::size_t, void>(tbb::filter_mode::serial_in_order, leave));
    if (fault_) std::rethrow_exception(fault_);
  }

 private:
  struct Step {
    tbb::filter_mode mode;
    Stage stage;
  };

  Pipeline& add(tbb::filter_mode mode, Stage stage) {
    steps_.push_back({mode, std::move(stage)});
    return *this;
  }

  // TBB must not see an exception: it would cancel the earlier items, and cut short the loops inside their stages.
  void attempt(std::size_t number, const auto& work) {
    if (number >= first_faulty_) return;
    const FlushDenormals flush;
    try {
      work();
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      if (number > first_faulty_) return;
      first_faulty_ = number;
      fault_ = std::current_exception();
    }
  }

  std::function<bool(Item&)> start_;
  std::vector<Step> steps_;
  std::mutex mutex_;
  std::atomic<std::size_t> first_faulty_ = std::numeric_limits<std::size_t>::max();
  std::exception_ptr fault_;
};

}  // namespace adanet
