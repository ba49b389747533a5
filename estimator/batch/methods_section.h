#pragma once

#include "estimator/batch/comparison.h"
#include "estimator/report/html/markup.h"

namespace adanet {

/// The part of a batch's page that compares an experiment's methods. Empty if there are no comparisons.
reporting::Html methods_section(std::span<const MethodComparison> comparisons);

}  // namespace adanet
