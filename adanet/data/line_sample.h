#pragma once

#include <memory>
#include <vector>

#include "adanet/base/random.h"

namespace adanet {

/// Which of a table's rows are read, by their lines.
struct LineSample {
  /// If set, just these, which ascend.
  std::shared_ptr<const std::vector<std::size_t>> listed;
  /// Otherwise this share of them, at random.
  double share = 1;
  /// Of the table, before the part that is read.
  std::size_t lines_before = 0;

  bool is_everything() const { return !listed && share == 1; }
  bool draws(std::size_t line) const { return Random(lines_before + line).uniform() < share; }
};

}  // namespace adanet
