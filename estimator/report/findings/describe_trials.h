#pragma once

#include <span>

#include "estimator/report/findings/findings.h"
#include "subnetworks/report.h"

namespace adanet::reporting {

/// For each candidate that had trials, each option that differed between them.
std::vector<OptionFindings> describe_trials(std::span<const Report> reports);

}  // namespace adanet::reporting
