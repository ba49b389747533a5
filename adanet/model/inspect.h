#pragma once

#include "adanet/model/model.h"

namespace adanet {

/// The model's description, with its `target`, its `columns`, and each member's `layers` and `parameters`.
Setting inspect(const Model& model);

}  // namespace adanet
