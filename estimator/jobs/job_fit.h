#pragma once

#include "subnetworks/builder.h"

namespace adanet {

/// How a candidate's jobs fit in memory.
struct JobFit {
  bool is_possible = false;
  /// For the jobs that run at once, on the rows that the builder wants.
  double bytes = 0;
  /// Set if they fit only on a sample of this many.
  std::optional<std::size_t> most_rows;
};

JobFit fit_in_memory(const Builder& builder, const Problem& problem, std::size_t free_bytes, std::size_t jobs_at_once);

}  // namespace adanet
