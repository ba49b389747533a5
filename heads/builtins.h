#pragma once

#include "adanet/registry/registry.h"
#include "heads/head_type.h"
#include "heads/metric_function.h"

namespace adanet {

void register_heads(Registry& registry);
void register_metrics(Registry& registry);

/// A spec's `head` with the type `auto` replaced by the one that it comes to for these targets, if one does.
Setting settle_head_type(Setting head, std::span<const Target> targets);

}  // namespace adanet
