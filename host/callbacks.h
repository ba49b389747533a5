#pragma once

// Parts of a search that the host's own functions stand for.

#include <atomic>
#include <exception>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

#include "adanet/registry/registry.h"
#include "heads/metric.h"
#include "host/answers.h"

namespace adanet::host {

/// All the rows that a candidate or an ensemble is scored on.
struct ScoredRows {
  /// As `describe_targets` has them.
  Setting targets;
  /// In the form of decisions.
  Grid labels;
  Grid answers;
  /// Empty when every row weighs 1.
  std::vector<double> weights;
};

struct MetricCallback {
  /// What a spec calls it.
  std::string type;
  /// Of its score.
  std::string name;
  Direction better = Direction::neither;
  Answer wants = Answer::probabilities;
  std::function<double(ScoredRows)> score;
};

struct GeneratorCallback {
  /// What a spec calls it.
  std::string type;
  /// From the reports so far, as `reports.json` lists them, to a list of builders as a spec would write them.
  std::function<Setting(const Setting&)> generate;
};

struct Callbacks {
  std::vector<MetricCallback> metrics;
  std::vector<GeneratorCallback> generators;
};

/// Makes the first exception from a callback end the search. A plugin's costs one candidate, but a host's user is
/// waiting for theirs.
class CallbackGuard {
 public:
  explicit CallbackGuard(std::atomic<bool>& interrupt) : interrupt_(interrupt) {}

  /// Throws Interrupted in place of whatever `callback` throws.
  void call(const std::function<void()>& callback);
  void rethrow_failure() const;

 private:
  std::atomic<bool>& interrupt_;
  std::mutex mutex_;
  std::exception_ptr failure_;
};

/// The callbacks and the guard must outlive the registry, which must not move.
void register_callbacks(const Callbacks& callbacks, CallbackGuard& guard, Registry& registry);

}  // namespace adanet::host
