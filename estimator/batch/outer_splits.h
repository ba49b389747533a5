#pragma once

#include <filesystem>
#include <span>

#include "estimator/batch/experiment.h"

namespace adanet {

/// What is known of one of an experiment's tables before any run.
struct ExperimentTable {
  std::string name;
  /// What its methods are compared by.
  std::string metric;
  /// Test rows for each training row, on average.
  double test_share = 0;
  /// False if its runs' heads differ, so that each means something else by a loss.
  bool has_one_loss = true;
};

inline bool is_a_loss(std::string_view metric) { return metric.ends_with("loss"); }

/// Reads each table once, writes its splits to `folder`, and gives each run its own as `data.split`. Classes are spread
/// evenly. Groups, times and copies of a row are respected, if any of the table's runs names them. Throws an InputError
/// if the runs cannot be compared, or if the folder has other splits and `overwrite` is not set.
std::vector<ExperimentTable> write_outer_splits(std::span<BatchRun> runs, const OuterSpec& outer,
                                                const std::filesystem::path& folder, bool overwrite);

}  // namespace adanet
