#pragma once

#include <atomic>
#include <filesystem>

#include "adanet/base/clock.h"
#include "estimator/finish/search_summary.h"
#include "estimator/iteration/observer.h"
#include "estimator/spec/spec.h"

#pragma GCC visibility push(default)
namespace adanet {

struct SearchRequest {
  /// From `resolve_spec`.
  Spec spec;
  /// The run folder. Empty: the search writes nothing.
  std::filesystem::path folder;
  /// Replace the run that is in the folder, instead of resuming it.
  bool overwrite = false;
  /// The time limit counts from when this was made.
  Stopwatch clock;
  /// Once this is set, from any thread or a signal handler, the search saves its work and throws Interrupted.
  const std::atomic<bool>* interrupt = nullptr;
};

/// The whole job: reads the tables, searches, and keeps the best model so far in any run folder. Faults in the spec or
/// the data throw an InputError before anything trains or is written. A folder that holds the same run is resumed.
SearchSummary search(const SearchRequest& request, const Registry& registry, Observer& observer);

}  // namespace adanet
#pragma GCC visibility pop
