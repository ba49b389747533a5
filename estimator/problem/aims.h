#pragma once

#include "adanet/data/file_format.h"
#include "adanet/data/target_request.h"
#include "subnetworks/problem.h"

namespace adanet {

/// Gives a problem that has all else its class weights, the decision that follows from them, and its objective. Throws
/// an InputError if they do not suit its targets.
void set_aims(Problem& problem, std::span<const TargetRequest> targets, Notices& notices);

}  // namespace adanet
