#include "adanet/base/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>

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

}  // namespace

void with_threads(std::size_t threads, const std::function<void()>& work) {
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  tbb::task_arena(static_cast<int>(threads)).execute([&] {
    const FlushDenormals flush;
    work();
  });
}

std::size_t thread_count() { return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()); }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  tbb::this_task_arena::isolate([&] { spread(count, task); });
}

void parallel_queue(std::size_t count, const std::function<void(std::size_t)>& task) {
  // Not isolated: a thread that finds the queue empty goes on to help with the shards of the tasks still running.
  std::atomic<std::size_t> next = 0;
  spread(std::min(count, thread_count()), [&](std::size_t /*worker*/) {
    for (std::size_t index = next++; index < count; index = next++) task(index);
  });
}

}  // namespace adanet
