#pragma once

#include "adanet/model/intervals.h"
#include "estimator/intervals/heldout_errors.h"

namespace adanet::conformal {

/// Grows a few small trees that predict the sizes of the errors at these positions, of which there is at least one.
SpreadModel fit_spreads(const Problem& problem, const HeldoutErrors& heldout, std::span<const Row> positions);

/// About how long that takes for each row, on one thread.
double seconds_to_fit_a_row(const Schema& schema);

}  // namespace adanet::conformal
