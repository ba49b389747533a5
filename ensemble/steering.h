#pragma once

#include "ensemble/ensembler.h"
#include "heads/objective/metric_sample.h"

namespace adanet {

/// Moves weight between the members for as long as that makes the sample's metric clearly better. Nothing if no move
/// does. The sample takes logits for all scored rows, and counts the task's. Weights that are not negative stay so.
std::optional<Mixture> steer(const MixingTask& task, Mixture mixture, const MetricSample& sample);

/// Whether the scale and the bias follow the metric too. Otherwise they are fitted to the loss again, which keeps
/// probabilities calibrated, and spares the other targets where a built-in metric is of one.
bool steers_level(const Objective& objective);

}  // namespace adanet
