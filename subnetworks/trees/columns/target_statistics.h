#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "adanet/base/random.h"
#include "adanet/data/dataset.h"

namespace adanet::trees {

/// A category as a number: (the weighted sum of its rows' targets + the prior) / (their weight + 1).
struct TargetStatistic {
  /// For each training row, from the rows before it only. Its own label would let a tree read the answer.
  std::vector<float> ordered;
  /// For each code, from all the training rows.
  std::vector<float> table;
};

/// An order of a fold's training rows, in which each may learn from the labels of earlier ones. It follows time if the
/// rows have times. Otherwise it is random, and a group's rows share one moment.
class RowHistory {
 public:
  RowHistory(const Dataset& data, std::span<const Row> training, Random random);

  /// `codes` and `targets` have an entry for each training row, and codes are below `code_count`. The prior is the
  /// targets' mean.
  TargetStatistic statistic(std::span<const std::uint32_t> codes, std::size_t code_count,
                            std::span<const float> targets) const;

 private:
  /// Positions among the training rows.
  std::vector<Row> order_;
  /// By position. Rows of one moment do not see each other.
  std::vector<std::uint64_t> moments_;
  /// By position, and scaled to a mean of 1.
  std::vector<float> weights_;
};

}  // namespace adanet::trees
