#pragma once

#include "estimator/report/findings/findings.h"
#include "subnetworks/problem.h"

namespace adanet::reporting {

/// Scores of a binary target against its threshold: `search.metric` if it depends on that, and otherwise F1, precision
/// and recall. The examples have all that a metric function is given.
std::vector<Curve> scores_by_threshold(const Problem& problem, std::size_t target, Examples examples,
                                       const Decision& own);

}  // namespace adanet::reporting
