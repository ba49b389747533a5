#include "adanet/base/parallel.h"

#include <algorithm>
#include <atomic>
#include <numeric>
#include <utility>
#include <vector>

#include "adanet/base/denormals.h"

namespace adanet {
namespace {

thread_local const Team* own_team = nullptr;

void spread(std::size_t count, const Team::Task& task, bool helps_others) {
  const auto run = [&](std::size_t index) {
    const FlushDenormals flush;
    task(index);
  };
  if (own_team != nullptr && count > 1) return own_team->share(count, std::cref(run), helps_others);
  for (std::size_t index = 0; index < count; ++index) run(index);
}

}  // namespace

void Team::as_member(const std::function<void()>& work) const {
  const struct Membership {
    const Team* former;
    ~Membership() { own_team = former; }
  } membership{std::exchange(own_team, this)};
  work();
}

std::size_t thread_count() { return own_team == nullptr ? 1 : own_team->size(); }

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& task) {
  spread(count, task, /*helps_others=*/false);
}

void parallel_blocks(std::size_t count, std::size_t block_size,
                     const std::function<void(std::size_t, std::size_t)>& task) {
  parallel_for((count + block_size - 1) / block_size, [&](std::size_t block) {
    const std::size_t first = block * block_size;
    task(first, std::min(block_size, count - first));
  });
}

double parallel_sum(std::size_t count, std::size_t block_size,
                    const std::function<double(std::size_t, std::size_t)>& task) {
  if (count <= block_size) return task(0, count);
  std::vector<double> parts((count + block_size - 1) / block_size);
  parallel_blocks(count, block_size,
                  [&](std::size_t first, std::size_t size) { parts[first / block_size] = task(first, size); });
  return std::accumulate(parts.begin(), parts.end(), 0.0);
}

void parallel_queue(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  const auto drain = [&](std::size_t /*worker*/) {
    for (std::size_t index = next++; index < count; index = next++) task(index);
  };
  // A thread that finds the queue empty goes on to help with the shards of the tasks still running.
  spread(std::min(count, thread_count()), std::cref(drain), /*helps_others=*/true);
}

}  // namespace adanet
