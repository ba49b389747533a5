#pragma once

#include <optional>

#include "estimator/batch/outer_splits.h"
#include "estimator/batch/statistics.h"
#include "heads/metric.h"

namespace adanet {

/// What a finished run of an experiment scored on its test rows.
struct SplitScores {
  Placement placement;
  Scores scores;
};

struct MethodResult {
  enum class Verdict : std::uint8_t { baseline, better, worse, undecided, not_compared };

  std::string method;
  /// By split, for those that it finished. Several seeds count as their mean.
  std::map<std::size_t, double> scores;
  Estimate score;
  /// Over the splits that all methods finished. 1 is best.
  double mean_rank = NAN;
  /// Its score less the baseline's, on the splits that both finished. The p-value allows for the other methods.
  std::vector<double> differences;
  std::optional<Estimate> difference;
  Verdict verdict = Verdict::not_compared;
};

constexpr std::array<const char*, 5> names_of(MethodResult::Verdict /*any*/) {
  return {"baseline", "better", "worse", "no clear difference", "not compared"};
}

/// The methods on one table, by one metric.
struct MethodComparison {
  std::string table;
  std::string metric;
  Direction better = Direction::lower;
  /// Whether this is the metric that the table was to be compared by.
  bool is_main = false;
  std::vector<MethodResult> methods;
};

/// For each table, its main metric and then every other that has a better direction.
std::vector<MethodComparison> compare_methods(std::span<const SplitScores> runs,
                                              std::span<const ExperimentTable> tables, const std::string& baseline);

/// Each method's mean rank over the tables' main metrics, best first. Empty unless there are several tables, and the
/// same methods have ranks on each.
std::vector<std::pair<std::string, double>> overall_ranks(std::span<const MethodComparison> comparisons);

}  // namespace adanet
