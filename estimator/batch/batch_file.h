#pragma once

#include <filesystem>
#include <string>
#include <vector>
#include "estimator/batch/experiment.h"

namespace adanet {

struct BatchPlan {
  std::vector<BatchRun> runs;
  /// Set for an experiment.
  std::optional<OuterSpec> outer;
};

/// Every entry of the file's `runs`, crossed with its `matrix` and its `outer` splits. Throws one InputError that lists
/// the faults of all the specs. It reads no data.
BatchPlan read_batch_file(const std::filesystem::path& path);

}  // namespace adanet
