#pragma once

#include <optional>
#include <span>
#include <string>

#include "heads/metric.h"

namespace adanet {

struct SelectionRules {
  /// Whether entry 0 is the previous ensemble, as it is from iteration 1 on.
  bool has_previous = false;
  bool force_grow = false;
  /// As a share of the previous ensemble's score.
  double min_gain = 0;
  /// The entry to take, whatever the scores.
  std::optional<std::size_t> replay;
};

struct Selection {
  std::size_t index = 0;
  std::string reason;
};

/// Picks among ensembles, given each one's score in one metric. NaN never wins, and a tie goes to the lowest index.
/// Throws an InputError if no entry can be picked because all are NaN.
Selection select(std::span<const Score> entries, const SelectionRules& rules);

/// Throws an InputError unless ensembles can be ranked by `metric`, going by the constant predictor's scores. `key` is
/// the spec's that named it.
void check_deciding_metric(const Scores& constant_scores, const std::string& metric, std::string_view key);

}  // namespace adanet
