#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "estimator/refit/origin.h"

namespace adanet {

/// What a refit needs of an earlier run, from the files that its folder has for readers.
struct ParentRun {
  struct Member {
    std::string builder_name;
    std::size_t iteration = 0;
    bool has_weight = false;
    Setting hparams;
    Origin origin;
    /// Only a search with a time limit has this.
    std::optional<double> seconds;
  };

  /// Throws an InputError if the folder holds no run that has members.
  explicit ParentRun(const std::filesystem::path& folder);

  Setting spec;
  /// Oldest first.
  std::vector<Member> members;
  /// Of all its candidates. 0 if it had no time limit.
  double training_seconds = 0;
  std::size_t rows = 0;
};

}  // namespace adanet
