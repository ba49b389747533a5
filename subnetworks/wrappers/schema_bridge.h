#pragma once

#include "adanet/graph/graph.h"
#include "subnetworks/problem.h"

namespace adanet {

// A saved model encodes columns and targets by the table that it was trained on. These graph ops translate between
// its schema and a problem's. Each throws an InputError that names the column if it cannot be done.

/// `features` as the problem's schema encodes them, encoded as the saved one does.
Value features_for_saved(Value features, const Schema& schema, const Schema& saved);

/// The saved model's logits, in the order and on the scale of the problem's head.
Value logits_from_saved(Value logits, const Schema& saved, const Problem& problem);

}  // namespace adanet
