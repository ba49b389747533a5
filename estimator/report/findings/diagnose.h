#pragma once

#include "adanet/data/schema.h"
#include "estimator/report/findings/findings.h"

namespace adanet::reporting {

/// The targets, classes and cells that are kept in detail.
inline constexpr std::size_t most_charted_targets = 16;
inline constexpr std::size_t most_charted_classes = 6;
inline constexpr std::size_t most_matrix_classes = 30;

/// How each target's predictions compare with its labels. Of `examples` it reads the predictions, decisions, labels and
/// weights.
std::vector<TargetFindings> diagnose(const Schema& schema, const Examples& examples);

}  // namespace adanet::reporting
