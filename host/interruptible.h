#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <optional>

#include "adanet/base/clock.h"
#include "adanet/machine/machine.h"
#include "adanet/machine/threads.h"

namespace adanet::host {

/// Runs `work` on threads of its own, since only the caller's may hear of signals. That one calls `now_and_then`, which
/// may throw to interrupt the deadline that `work` is given. Unset `threads`: the cores that this process may use.
inline void run_interruptibly(std::optional<std::size_t> threads, const std::function<void()>& now_and_then,
                              const std::function<void(Deadline)>& work) {
  std::atomic<bool> interrupt = false;
  const std::size_t count = threads_to_use(threads);
  std::future<void> done =
      std::async(std::launch::async, [&] { with_threads(count, [&] { work(Deadline().unless(&interrupt)); }); });
  try {
    while (done.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) now_and_then();
  } catch (...) {
    interrupt = true;
    throw;
  }
  done.get();
}

}  // namespace adanet::host
