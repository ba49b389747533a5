#pragma once

#include "ensemble/ensembler.h"

namespace adanet {

/// The ensembler's mixture, if its sizes fit the members. An ensembler may be a plugin's, and mixing trusts those.
Mixture checked_fit(const Ensembler& ensembler, const MixingTask& task);

}  // namespace adanet
