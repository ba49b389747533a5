#pragma once

#include "adanet/debug/debugger.h"
#include "subnetworks/hook.h"

namespace adanet {

/// Saves the tensors of every job in a store below `folder`, and applies the rules. It must outlive the jobs.
class DebugHook final : public HookMaker, public debug::Debugger {
 public:
  using Debugger::Debugger;

  std::unique_ptr<Hook> make(const TrainContext& context) const override;
};

}  // namespace adanet
