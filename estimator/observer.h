#pragma once

#include <string>

#include "estimator/spec.h"
#include "estimator/state.h"

namespace adanet {

/// Hears how a search is going. Calls may come from any thread, but never two at once.
class Observer {
 public:
  virtual ~Observer() = default;

  virtual void on_start(const Problem& /*problem*/, const Spec& /*resolved*/) {}
  virtual void on_warning(const std::string& /*message*/) {}
  virtual void on_candidates(std::size_t /*iteration*/, const Builders& /*builders*/) {}
  /// With the share of the iteration's training that is done.
  virtual void on_progress(double /*done*/) {}
  virtual void on_iteration(const SearchState& /*state*/) {}
};

}  // namespace adanet
