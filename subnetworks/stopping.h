#pragma once

#include <cstdint>
#include <optional>

#pragma GCC visibility push(default)
namespace adanet {

class OptionList;

/// When a candidate's jobs stop. Without `max_steps` or `epochs` they take `search.max_iteration_steps` steps, and
/// without that `default_steps`.
struct Stopping {
  std::optional<std::int64_t> max_steps;
  std::optional<double> epochs;
  std::optional<std::int64_t> patience;
  std::optional<std::int64_t> check_every;
  bool restore_best = true;
  /// The builder's own choice, and no spec key.
  std::int64_t default_steps = 2000;
  /// Seconds for each job, from a generator that shares out a time limit. No spec key either.
  std::optional<double> max_seconds;

  void declare(OptionList& options);
  /// The steps that a job takes unless it stops early.
  std::int64_t planned_steps(std::int64_t steps_per_epoch, std::optional<std::int64_t> max_iteration_steps = {}) const;
};

}  // namespace adanet
#pragma GCC visibility pop
