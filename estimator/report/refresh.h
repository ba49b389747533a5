#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "adanet/base/clock.h"

namespace adanet {

struct RefreshRequest {
  std::filesystem::path folder;
  /// Where the training table is, if no longer where the run's spec says.
  std::optional<std::string> train;
  /// If any, in place of those that the spec names.
  std::vector<std::string> plugins;
  /// For measuring importance.
  Deadline deadline;
};

struct RefreshedReport {
  std::filesystem::path page;
  /// Why the columns' importance is not complete, if it is not.
  std::optional<std::string> warning;
};

/// The folder itself if it is a run, or else the runs directly within it, as in a batch. Throws an InputError if there
/// are none.
std::vector<std::filesystem::path> runs_to_report(const std::filesystem::path& folder);

/// Writes a run's report again from its folder, and completes the columns' importance if the training table and the
/// checkpoints are still there. Throws an InputError if its findings cannot be read, or a search is writing it.
RefreshedReport refresh_report(const RefreshRequest& request);

}  // namespace adanet
