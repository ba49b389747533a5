#include "adanet/machine/threads.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

#include <deque>
#include <thread>

#include "adanet/base/denormals.h"
#include "adanet/base/parallel.h"

namespace adanet {
namespace {

// TBB's own workers are one pool for the process, which only a process-wide setting could resize. So every slot of the
// arena is reserved for a thread of ours.
class Arena final : public Team {
 public:
  explicit Arena(std::size_t threads) : arena_(static_cast<int>(threads), static_cast<unsigned>(threads)) {
    arena_.initialize();
  }

  void enter(const std::function<void()>& work) {
    arena_.execute([&] { as_member(work); });
  }

  std::size_t size() const override { return static_cast<std::size_t>(arena_.max_concurrency()); }

  void share(std::size_t count, const Task& task, bool helps_others) const override {
    const auto run_all = [&] {
      if (count == 1) return task(0);
      tbb::parallel_for(std::size_t{0}, count, std::cref(task), tbb::simple_partitioner());
    };
    helps_others ? run_all() : tbb::this_task_arena::isolate(run_all);
  }

 private:
  tbb::task_arena arena_;
};

/// A thread that takes an arena's tasks for as long as it lives.
class Helper {
 public:
  explicit Helper(Arena& arena) : thread_([&] { arena.enter([&] { work_.wait(); }); }) {}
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

void with_threads(std::size_t threads, const std::function<void()>& work) {
  Arena arena(threads);
  std::deque<Helper> helpers;
  while (helpers.size() + 1 < threads) helpers.emplace_back(arena);
  arena.enter([&] {
    const FlushDenormals flush;
    work();
  });
}

}  // namespace adanet
