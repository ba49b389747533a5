#pragma once

#include "adanet/model/model.h"

namespace adanet::compaction {

/// Completes a student, or a thinned ensemble, with the ensemble's schema and a description. `scores` are estimates.
Model describe_compact(Model model, const Model& ensemble, Setting::Map scores);

}  // namespace adanet::compaction
