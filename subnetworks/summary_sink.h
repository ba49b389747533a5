#pragma once

#include <cstdint>
#include <span>
#include <string>

#pragma GCC visibility push(default)
namespace adanet {

/// Takes one job's summaries for TensorBoard. This base class drops them.
class SummarySink {
 public:
  virtual ~SummarySink() = default;
  /// Called before the first step, with the steps that a resumed job has behind it.
  virtual void begin(std::int64_t /*steps_taken*/) {}
  virtual void scalar(const std::string& /*tag*/, double /*value*/, std::int64_t /*step*/) {}
  virtual void histogram(const std::string& /*tag*/, std::span<const float> /*values*/, std::int64_t /*step*/) {}
  virtual void text(const std::string& /*tag*/, const std::string& /*text*/, std::int64_t /*step*/) {}
  /// Called before the job's state is checkpointed.
  virtual void flush() {}
};

}  // namespace adanet
#pragma GCC visibility pop
