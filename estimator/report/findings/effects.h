#pragma once

#include "estimator/report/findings/findings.h"
#include "estimator/report/findings/fold_ensembles.h"

namespace adanet::reporting {

/// Partial dependence: the first target's mean prediction when every row is given one value of a column after another.
/// It takes the first few of the `ranked` columns that matter and are not free text.
Effects measure_effects(const Problem& problem, FoldEnsembles& folds, std::span<const ColumnImportance> ranked,
                        Deadline deadline);

}  // namespace adanet::reporting
