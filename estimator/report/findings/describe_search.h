#pragma once

#include "estimator/iteration/state.h"
#include "estimator/report/findings/findings.h"
#include "estimator/report/findings/learning_curves.h"

namespace adanet::reporting {

inline constexpr std::size_t most_learning_curves = 9;

/// Brings all that depends on the search's state up to date, and forgets what was measured of an earlier one.
/// `findings.deciding_metric` must be set.
void describe_search(const Problem& problem, const SearchState& state, const CurveFinder& find_curves,
                     Findings& findings);

}  // namespace adanet::reporting
