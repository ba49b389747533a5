#pragma once

#include "adanet/base/clock.h"
#include "estimator/iteration/evaluator.h"
#include "estimator/report/findings/findings.h"

namespace adanet::reporting {

/// How much worse `search.metric`, or else the loss, gets when a column takes its values from other rows, and the
/// effects of the columns that matter most. Each row is predicted by the members of the fold that held it out. Rows are
/// added until the deadline, always in the same order, so time decides only how many.
Importance measure_importance(const Problem& problem, const ValidatedEnsemble& validated, Deadline deadline);

}  // namespace adanet::reporting
