#pragma once

#include <optional>
#include "estimator/iteration/state.h"
#include "subnetworks/problem.h"

namespace adanet {

/// Shares the memory limit between the data, trained members and running jobs.
class MemoryBudget {
 public:
  /// Without a limit, the memory that this process may use.
  MemoryBudget(const Problem& problem, std::optional<double> limit_in_megabytes);

  std::size_t free_for_jobs(const SearchState& state) const;

  /// Forgets the oldest candidates outside the ensemble until members take at most half of what the data leaves.
  void trim_library(SearchState& state) const;

 private:
  double bytes_beside_data_;
};

}  // namespace adanet
