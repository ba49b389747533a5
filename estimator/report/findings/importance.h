#pragma once

#include "adanet/base/clock.h"
#include "estimator/report/findings/findings.h"
#include "subnetworks/frozen.h"
#include "subnetworks/problem.h"

namespace adanet::reporting {

/// How much the loss rises when a column takes its values from other rows. Each row is predicted by the members of the
/// fold that held it out. Rows are added until the deadline, always in the same order, so time decides only how many.
Importance measure_importance(const Problem& problem, const FrozenEnsemble& ensemble, Deadline deadline);

}  // namespace adanet::reporting
