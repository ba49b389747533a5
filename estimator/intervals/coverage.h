#pragma once

#include "adanet/base/setting.h"
#include "estimator/intervals/calibration.h"
#include "estimator/intervals/heldout_errors.h"

namespace adanet::conformal {

/// How often intervals hold the labels of rows that they were not calibrated on: each fold's held-out errors meet the
/// table of its training ones. The errors are sorted, and have their positions among `heldout`.
///
/// `coverage` lists a `level` and the share `covered`. At a level of 0.9, `fifths` lists for each fifth of the
/// predictions its mean `prediction`, the share `covered` and the mean `width`, in the target's unit. Either leaves out
/// a level that the rows are too few for.
Setting describe_coverage(const Target& target, std::span<const ScaledError> errors, const HeldoutErrors& heldout);

/// The weighted mean interval score at a level of 0.9: the width, and a penalty for each miss. Lower is better.
double interval_score(const Target& target, const ErrorTable& table, std::span<const ScaledError> errors);

}  // namespace adanet::conformal
