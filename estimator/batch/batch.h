#pragma once

#include <atomic>
#include <functional>
#include <span>
#include "estimator/batch/batch_file.h"
#include "estimator/batch/batch_table.h"

namespace adanet {

class Cluster;

struct BatchRequest {
  BatchPlan plan;
  std::filesystem::path folder;
  /// The words that start the `adanet` program, which each run is a process of.
  std::vector<std::string> program;
  /// For all runs together, or for each rank. Unset: the cores that this process may use.
  std::optional<std::size_t> threads;
  bool overwrite = false;
  const std::atomic<bool>* interrupt = nullptr;
  /// Other ranks, each of which is in `serve_batch` and sees the same folder. May be null.
  Cluster* cluster = nullptr;
  /// Hears of each run as it ends, and whether it was skipped. Never called twice at once.
  std::function<void(const BatchTable::Run&, bool)> on_run;
  /// Called once the runs are marked for `overwrite`. From then on, a batch without it resumes this one.
  std::function<void()> on_marked;
};

/// How a machine's threads are divided between the runs.
struct Lanes {
  std::size_t count = 1;
  std::size_t threads = 1;
};

/// Every run gets as many threads, so that runs under a time limit can be compared.
Lanes lanes_for(std::span<const BatchRun> runs, std::optional<std::size_t> threads);

/// Skips the runs that have finished, resumes or starts the others, and writes the comparison. A run that fails is
/// recorded, and the rest go on.
BatchTable run_batch(const BatchRequest& request);

/// What a rank other than 0 does: the runs that it is sent, one at a time.
void serve_batch(Cluster& cluster, std::span<const std::string> program, std::optional<std::size_t> threads,
                 const std::atomic<bool>* interrupt);

}  // namespace adanet
