#pragma once

#include "adanet/registry/registry.h"
#include "heads/head_type.h"
#include "heads/metric_function.h"

namespace adanet {

void register_heads(Registry& registry);
void register_metrics(Registry& registry);

/// The `head.loss` that is lowest where this metric of numbers is best, if there is one.
std::optional<std::string> loss_that_suits(std::string_view metric);

/// A spec's `head` with the type `auto` replaced by the one that it comes to for these targets, if one does.
Setting settle_head_type(Setting head, std::span<const Target> targets);

}  // namespace adanet
