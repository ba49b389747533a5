#pragma once

#include <cstddef>
#include <functional>

namespace adanet {

/// The threads behind the calls below, as `with_threads` starts them. A thread that is in no team runs its tasks
/// itself, which is how a program that only serves does without threads.
class Team {
 public:
  using Task = std::function<void(std::size_t)>;

  virtual ~Team() = default;

  virtual std::size_t size() const = 0;
  /// Runs tasks 0 … count − 1. While it waits, the caller takes on other work only if it `helps_others`.
  virtual void share(std::size_t count, const Task& task, bool helps_others) const = 0;

 protected:
  /// Calls `work` with this thread in the team.
  void as_member(const std::function<void()>& work) const;
};

/// How many threads the calls below can use from here.
std::size_t thread_count();

/// Runs short tasks 0 … count − 1 on whichever threads are idle. While it waits, the caller takes on no other work.
/// Denormal numbers count as zero inside a task, on every thread alike.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task);

/// The same over `count` items in blocks: `task(first, size)`, where only the last block is short of `block_size`.
void parallel_blocks(std::size_t count, std::size_t block_size,
                     const std::function<void(std::size_t, std::size_t)>& task);

/// The sum of what such tasks return, in their order, and so the same on any number of threads.
double parallel_sum(std::size_t count, std::size_t block_size,
                    const std::function<double(std::size_t, std::size_t)>& task);

/// As `parallel_for`, for long tasks, which start in order.
void parallel_queue(std::size_t count, const std::function<void(std::size_t)>& task);

}  // namespace adanet
