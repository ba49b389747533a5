#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "adanet/debug/config.h"
#include "subnetworks/hook.h"

#pragma GCC visibility push(default)
namespace adanet {
namespace debug {
class Debugger;
}

/// Saves the tensors of every job in a store below `folder`, and applies the rules. It must outlive the jobs.
class DebugHook final : public HookMaker {
 public:
  /// Throws an InputError if the configuration is faulty.
  DebugHook(const debug::Config& config, std::filesystem::path folder);
  ~DebugHook() override;

  /// Adds a pattern to a collection, making it if it is new. No job may be running.
  void include(const std::string& collection, const std::string& pattern);

  std::unique_ptr<Hook> make(const TrainContext& context) const override;

 private:
  std::unique_ptr<debug::Debugger> debugger_;
};

}  // namespace adanet
#pragma GCC visibility pop
