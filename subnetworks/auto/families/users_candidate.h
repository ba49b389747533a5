#pragma once

#include "subnetworks/auto/families/family.h"
#include "subnetworks/spaces/candidate_space.h"

namespace adanet::automatic {

/// The family of one of the spec's `candidates`. It is varied within its ranges, or if it has none, round the defaults
/// of the numbers that the user left unset.
std::shared_ptr<const Family> family_of(const CandidateSpace& candidate);

}  // namespace adanet::automatic
