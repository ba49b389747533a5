#pragma once

#include <atomic>
#include <filesystem>
#include <optional>

#include "adanet/base/clock.h"
#include "adanet/model/model.h"
#include "estimator/iteration/observer.h"
#include "estimator/iteration/search_end.h"
#include "estimator/spec/spec.h"
#include "heads/metric.h"

namespace adanet {

struct SearchRequest {
  /// From `resolve_spec`.
  Spec spec;
  std::filesystem::path folder;
  /// Replace the run that is in the folder, instead of resuming it.
  bool overwrite = false;
  /// The time limit counts from when this was made.
  Stopwatch clock;
  /// Once this is set, from any thread or a signal handler, the search saves its work and throws Interrupted.
  const std::atomic<bool>* interrupt = nullptr;
};

struct SearchSummary {
  struct Seconds {
    double reading = 0;
    double searching = 0;
    double total = 0;
    /// The part of the total that earlier processes spent on this run.
    double earlier = 0;
  };

  Model model;
  /// Empty if the search ran in a temporary folder.
  std::filesystem::path model_path;
  SearchEnd end = SearchEnd::max_iterations;
  std::size_t iterations = 0;
  std::size_t candidates = 0;
  /// False if chance could explain the model's gain over the constant predictor.
  bool beats_constant = false;
  std::optional<Scores> test_scores;
  Seconds seconds;
  /// The folder held this run, finished. Nothing was trained.
  bool was_finished = false;
};

/// The whole job: reads the tables, searches, and keeps the best model so far in the run folder. Faults in the spec or
/// the data throw an InputError before anything trains or is written. A folder that holds the same run is resumed.
SearchSummary search(const SearchRequest& request, const Registry& registry, Observer& observer);

}  // namespace adanet
