#pragma once

#include <optional>
#include <span>

#include "subnetworks/frozen.h"
#include "subnetworks/subnetwork.h"

namespace adanet {

// Frozen members as parts of another graph: the saved model's, or that of a candidate which builds on them.

struct MemberValues {
  Value logits;
  /// Unset if the member has none.
  Value last_layer;
};

MemberValues import_fold(Graph& graph, const FoldModel& fold);

/// The mean of its final models' logits, and their last layers side by side.
MemberValues import_member(Graph& graph, const FrozenSubnetwork& member);

/// The ensemble's logits. `members` matches the mixture's weights; those of weight zero may be unset.
Value mix_values(std::span<const MemberValues> members, const Mixture& mixture, Value features, std::size_t logits);

/// Keeps what the subnetwork's values need, with the parameters as they stand.
FoldModel freeze_graph(const Subnetwork& subnetwork);

}  // namespace adanet
