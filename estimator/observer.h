#pragma once

#include <string>

#include "adanet/loop/metric_sink.h"
#include "estimator/spec.h"
#include "estimator/state.h"

namespace adanet {

/// Hears how a search is going. Calls may come from any thread, but never two at once.
class Observer : public MetricSink {
 public:
  virtual void on_start(const Problem& /*problem*/, const Spec& /*resolved*/) {}
  virtual void on_warning(const std::string& /*message*/) {}
  virtual void on_candidates(std::size_t /*iteration*/, const Builders& /*builders*/) {}
  /// With the share of the iteration's training that is done.
  virtual void on_progress(double /*done*/) {}
  /// With the iterations and seconds that the folder already holds.
  virtual void on_resume(std::size_t /*iterations*/, double /*seconds*/) {}
  /// Round 0 scores the constant predictor, and round t + 1 is iteration t.
  void release(std::int64_t /*round*/, const RoundMetrics& /*metrics*/) override {}
};

}  // namespace adanet
