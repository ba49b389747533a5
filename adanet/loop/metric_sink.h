#pragma once

#include <cstdint>

#include "adanet/base/setting.h"

namespace adanet {

/// A round's metrics by name, in order. Each is an integer, a real number or text.
using RoundMetrics = Setting::Map;

/// Receives each round's metrics. After a crash it may be given a round again, which replaces that and later ones.
class MetricSink {
 public:
  virtual ~MetricSink() = default;
  virtual void release(std::int64_t round, const RoundMetrics& metrics) = 0;
};

}  // namespace adanet
