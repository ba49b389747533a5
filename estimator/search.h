#pragma once

#include <filesystem>

#include <atomic>
#include <functional>
#include "adanet/model/model.h"
#include "estimator/estimator.h"
#include "estimator/load_problem.h"

namespace adanet {

class Cluster;

struct SearchRequest {
  /// From `resolve_spec`.
  Spec spec;
  std::filesystem::path folder;
  bool overwrite = false;
  /// The time limit counts from when this was made.
  Stopwatch clock;
  /// Once this is set, from any thread or a signal handler, the search saves its work and throws Interrupted.
  const std::atomic<bool>* interrupt = nullptr;
  /// Where the rows come from, if not from the spec's files.
  std::function<LoadedData(const Spec&, const Registry&)> load = [](const Spec& given, const Registry& registry) {
    return load_problem(given, registry);
  };
  /// Other ranks to share the jobs with, each of which is in `serve_search`. May be null.
  Cluster* cluster = nullptr;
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
  std::filesystem::path model_path;
  SearchEnd end = SearchEnd::max_iterations;
  std::size_t iterations = 0;
  std::size_t candidates = 0;
  /// False if chance could explain the model's gain over the constant predictor.
  bool beats_constant = false;
  std::optional<Scores> test_scores;
  Seconds seconds;
  /// The folder held this run, finished. Nothing was trained or written.
  bool was_finished = false;
};

/// The whole job: reads the tables, searches, and keeps the best model so far in the run folder. Faults in the spec or
/// the data throw an InputError before anything trains or is written. A folder that holds the same run is resumed.
SearchSummary search(const SearchRequest& request, const Registry& registry, Observer& observer);

}  // namespace adanet
