#pragma once

#include "heads/head.h"
#include "subnetworks/frozen.h"

namespace adanet {

/// The limit that suits these held-out logits best. It is never above the odds that so many rows could vouch for. Unset
/// unless all the head's logits are for labels, or all for the classes of one target.
std::optional<Tempering> fit_tempering(const Head& head, const Examples& heldout);

void temper(View logits, Tempering tempering);

}  // namespace adanet
