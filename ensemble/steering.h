#pragma once

#include "ensemble/ensembler.h"
#include "heads/objective/metric_sample.h"

namespace adanet {

/// Moves weight between the members for as long as that makes the sample's metric clearly better. Nothing if no move
/// does. The sample takes logits for all scored rows, and counts the task's. Weights that are not negative stay so.
///
/// The scale and the bias of numbers follow the metric too. Those of classes are fitted to the loss again, which keeps
/// the probabilities calibrated.
std::optional<Mixture> steer(const MixingTask& task, Mixture mixture, const MetricSample& sample);

}  // namespace adanet
