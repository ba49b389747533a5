#pragma once

#include "adanet/data/dataset.h"
#include "adanet/data/file_format.h"
#include "adanet/model/model.h"
#include "adanet/registry/registry.h"
#include "heads/metric.h"

namespace adanet {

/// The metrics of the model's head and of its spec on labelled rows. A metric that the registry lacks is left out
/// with a notice, and a head that it lacks is an InputError.
Scores evaluate(const Model& model, const Dataset& data, const Registry& registry, Notices& notices);

}  // namespace adanet
