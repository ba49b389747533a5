#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "host/fitted_model.h"
#include "host/search.h"

#pragma GCC visibility push(default)
namespace adanet::host {

struct FrameImportance {
  /// As `adanet importance --json` prints it.
  Setting described;
  std::vector<std::string> warnings;
};

/// Permutation importance on a frame that has the model's columns and targets. Of the order it takes the callbacks, and
/// the spec's `plugins`, `data.weight` and `search.metric`. Without a weight there, the model's counts if the frame has
/// it. `now_and_then` may throw to stop it.
FrameImportance measure_importance(const FittedModel& model, const Frame& frame, const SearchOrder& order,
                                   std::uint64_t seed, std::optional<std::size_t> threads,
                                   const std::function<void()>& now_and_then);

}  // namespace adanet::host
#pragma GCC visibility pop
