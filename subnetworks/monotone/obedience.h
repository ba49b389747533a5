#pragma once

// Refusing whatever cannot be proved to obey `data.monotone`. Each check throws an InputError, and passes at once if
// the schema has no monotone column.

#include "subnetworks/builder.h"

namespace adanet {

bool has_monotone_columns(const Schema& schema);

/// That none of the logits can move against a column. `what` starts the message.
void require_obedient(const Graph& graph, NodeId logits, const Schema& schema, const std::string& what);

/// The same for a builder's untrained graph, with its trainable parameters on either side of zero. It spares the time
/// of training one that cannot obey, but only the trained model's check is a proof.
void require_obedient_start(const Builder& builder, const Problem& problem, const FrozenEnsemble& previous = {});

/// That each number and each positive class's probability rises with the head's logits.
void require_obedient_head(const Problem& problem);

}  // namespace adanet
