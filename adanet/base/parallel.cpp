#include "adanet/base/parallel.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <algorithm>
#include <atomic>
#include <deque>
#include <thread>

#include "adanet/base/denormals.h"

namespace adanet {
namespace {

void spread(std::size_t count, const std::function<void(std::size_t)>& task) {
  const auto run = [&](std::size_t index) {
    const FlushDenormals flush;
    task(index);
  };
  if (count == 1) {
    run(0);
  } else {
    tbb::parallel_for(std::size_t{0}, count, run, tbb::simple_partitioner());
  }
}

/// A thread that takes an arena's tasks for as long as it lives.
class Helper {
 public:
  explicit Helper(tbb::task_arena& arena) : thread_([&] { arena.execute([&] { work_.wait(); }); }) {}
  ~Helper() { never_run_ = tbb::task_handle(); }
  Helper(const Helper&) = delete;
  Helper& operator=(const Helper&) = delete;

 private:
  tbb::task_group work_;
  /// Waiting for this is what keeps the thread in the arena.
  tbb::task_handle never_run_ = work_.defer([] {});
  std::jthread thread_;
};

}  // namespace

// TBB's own workers are one pool for the process, which only a process-wide setting could resize. So every slot of the
// arena is reserved for a thread of ours.
void with_threads(std::size_t threads, const std::function<void()>& work) {
  tbb::task_arena arena(static_cast<int>(threads), static_cast<unsigned>(threads));
  arena.initialize();
  std::deque<Helper> helpers;
  while (helpers.size() + 1 < threads) helpers.emplace_back(arena);
  arena.execute([&] {
    const FlushDenormals flush;
    work();
  });
}

std::size_t thread_count() { return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()); }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  tbb::this_task_arena::isolate([&] { spread(count, task); });
}

void parallel_blocks(std::size_t count, std::size_t block_size,
                     const std::function<void(std::size_t, std::size_t)>& task) {
  parallel_for((count + block_size - 1) / block_size, [&](std::size_t block) {
    const std::size_t first = block * block_size;
    task(first, std::min(block_size, count - first));
  });
}

void parallel_queue(std::size_t count, const std::function<void(std::size_t)>& task) {
  // Not isolated: a thread that finds the queue empty goes on to help with the shards of the tasks still running.
  std::atomic<std::size_t> next = 0;
  spread(std::min(count, thread_count()), [&](std::size_t /*worker*/) {
    for (std::size_t index = next++; index < count; index = next++) task(index);
  });
}

}  // namespace adanet
