#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "adanet/base/random.h"
#include "subnetworks/problem.h"

namespace adanet::trees {

/// Only the first targets and commonest classes get a statistic, or they would multiply the columns without bound.
inline constexpr std::size_t most_statistics = 8;

/// What categories are described by: each label, or for several classes the indicators of the commonest.
std::vector<std::vector<float>> statistic_targets(const Problem& problem, std::span<const Row> training);
/// How many those are.
std::size_t statistic_count(const Schema& schema);

struct Smoothing {
  /// The prior counts as this many rows.
  double prior_rows = 1;
  /// A code that fewer rows have, counting those of one moment once, gets the prior alone.
  std::size_t fewest_moments = 0;
};

/// A category as a number: the weighted mean of its rows' targets and the prior.
struct TargetStatistic {
  /// For each training row, from other rows only. Its own label would let a learner read the answer.
  std::vector<float> of_rows;
  /// For each code, from all the training rows.
  std::vector<float> table;
};

/// An order of a fold's training rows, in which each may learn from the labels of earlier ones. It follows time if the
/// rows have times. Otherwise it is random, and a group's rows share one moment.
class RowHistory {
 public:
  /// The last `known_first` of the rows come before all the others.
  RowHistory(const Dataset& data, std::span<const Row> training, Random random, std::size_t known_first = 0);

  /// `codes` and `targets` have an entry for each training row, and codes are below `code_count`. The prior is the
  /// targets' mean. Each row's value is from the rows before it.
  TargetStatistic statistic(std::span<const std::uint32_t> codes, std::size_t code_count,
                            std::span<const float> targets, Smoothing smoothing = {}) const;

  /// The same from the nine tenths of the rows that it is not among, which is less noisy. Rows that have times still
  /// see only earlier ones.
  TargetStatistic cross_fitted(std::span<const std::uint32_t> codes, std::size_t code_count,
                               std::span<const float> targets, Smoothing smoothing) const;

 private:
  double mean_of(std::span<const float> targets) const;

  bool follows_time_;
  /// Positions among the training rows.
  std::vector<Row> order_;
  /// By position. Rows of one moment do not see each other.
  std::vector<std::uint64_t> moments_;
  /// By position, and scaled to a mean of 1.
  std::vector<float> weights_;
};

}  // namespace adanet::trees
