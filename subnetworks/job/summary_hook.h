#pragma once

#include "subnetworks/hook.h"

namespace adanet {

/// Writes every job's step, losses and parameter histograms to its summaries, ever less often as it goes on.
class SummaryHook final : public HookMaker {
 public:
  std::unique_ptr<Hook> make(const TrainContext& context) const override;
};

}  // namespace adanet
