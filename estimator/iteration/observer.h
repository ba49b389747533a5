#pragma once

#include <cstdint>
#include <string>

#include "estimator/spec/spec.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Hears how a search is going. Calls may come from any thread, but never two at once.
class Observer {
 public:
  virtual ~Observer() = default;

  /// The spec has the task and the validation method filled in.
  virtual void on_start(const Problem& /*problem*/, const Spec& /*resolved*/) {}
  /// With the iterations and seconds that the folder already holds.
  virtual void on_resume(std::size_t /*iterations*/, double /*seconds*/) {}
  virtual void on_candidates(std::size_t /*iteration*/, const Builders& /*builders*/) {}
  /// With the share of the iteration's training that is done.
  virtual void on_progress(double /*done*/) {}
  /// With a row of `metrics.csv`. Round 0 scores the constant predictor, and round t + 1 is iteration t.
  virtual void on_round(std::int64_t /*round*/, const Setting::Map& /*metrics*/) {}
  virtual void on_warning(const std::string& /*message*/) {}
};

}  // namespace adanet
#pragma GCC visibility pop
