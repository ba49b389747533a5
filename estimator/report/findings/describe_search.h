#pragma once

#include <filesystem>

#include "estimator/iteration/state.h"
#include "estimator/report/findings/findings.h"

namespace adanet::reporting {

inline constexpr std::size_t most_learning_curves = 9;

/// Brings all that depends on the search's state up to date, and forgets what was measured of an earlier one.
/// `findings.deciding_metric` must be set. Learning curves come from the run's TensorBoard summaries.
void describe_search(const Problem& problem, const SearchState& state, const std::filesystem::path& run_folder,
                     Findings& findings);

}  // namespace adanet::reporting
