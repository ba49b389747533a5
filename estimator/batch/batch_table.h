#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "adanet/base/setting.h"
#include "estimator/batch/comparison.h"
#include "estimator/lineage/format.h"

namespace adanet {

/// The comparison of a batch's runs.
struct BatchTable {
  struct Run {
    /// Also its folder's, beside the table's file.
    std::string name;
    std::string group;
    /// Never `running`.
    RunStatus status = RunStatus::interrupted;
    std::string error;
    /// The matrix's values for it, by dotted key.
    Setting::Map choices;
    std::optional<double> seconds;
    /// Held-out metrics, then any others as `test/<name>`. Empty unless it finished.
    Setting::Map metrics;
    std::optional<Placement> placement;
  };

  struct Spread {
    std::string metric;
    double mean = 0;
    /// The sample standard deviation. Unset for a single value.
    std::optional<double> deviation;
  };

  /// The runs that differ only in their seed.
  struct Group {
    std::string name;
    std::size_t runs = 0;
    std::size_t finished = 0;
    std::vector<Spread> metrics;

    /// Null if none of its runs has the metric.
    const Spread* find(const std::string& metric) const;
  };

  std::vector<Run> runs;
  std::vector<Group> groups;
  /// Every metric that any run has, in order of appearance.
  std::vector<std::string> metrics;
  /// Empty unless the batch is an experiment.
  std::vector<MethodComparison> comparisons;
};

BatchTable tabulate(std::vector<BatchTable::Run> runs);

/// A row for each run, with each metric beside its group's mean and deviation. No cell runs as a spreadsheet formula.
void write_summary(const std::filesystem::path& path, const BatchTable& table);
/// A row for each table, metric and method of an experiment.
void write_methods(const std::filesystem::path& path, const BatchTable& table);

}  // namespace adanet
