#pragma once

#include "estimator/problem/load_problem.h"
#include "estimator/report/findings/findings.h"

namespace adanet::reporting {

/// The table as the search read it. `file` is the training table's path.
DataFindings describe_data(const LoadedData& loaded, const Spec& spec);

}  // namespace adanet::reporting
