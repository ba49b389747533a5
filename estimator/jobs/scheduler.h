#pragma once

#include <functional>
#include <limits>

#include "estimator/jobs/job_store.h"
#include "subnetworks/generator.h"

namespace adanet {

/// Threads of other processes, each of which runs one job at a time.
class RemoteLanes {
 public:
  virtual ~RemoteLanes() = default;

  virtual std::size_t lanes() const = 0;
  /// `run_job` in another process. Its summaries, warnings, checkpoints and files end up where a local job's would.
  virtual JobResult run(std::size_t lane, const JobRequest& request) const = 0;
};

/// What a run gives its jobs. A search that keeps no files needs none of it.
struct JobEnvironment {
  JobServices services;
  const JobStore* store = nullptr;
  double checkpoint_seconds = 60;
  /// Called, from any thread, whenever a job has been stored.
  std::function<void()> on_stored;
  /// They need the store.
  const RemoteLanes* remote = nullptr;

  /// How many jobs can run at once, on all ranks.
  std::size_t lanes() const;
};

/// What an iteration's jobs have in common.
struct IterationJobs {
  const Problem& problem;
  const FrozenEnsemble& previous_ensemble;
  std::uint64_t seed = 0;
  std::size_t iteration = 0;
  std::optional<std::int64_t> max_iteration_steps;
  Deadline deadline;
  /// How far past the deadline a trained model may go to compute its outputs.
  double grace_seconds = 0;
  /// Rows that the final model will have to predict before the deadline too.
  std::size_t later_rows = 0;
  std::size_t free_bytes = std::numeric_limits<std::size_t>::max();
  /// Called from any thread, one call at a time, with the share of the jobs that is done.
  std::function<void(double)> on_progress;
  bool keep_last_layers = false;
  JobEnvironment environment;
};

struct Candidate {
  enum class Outcome : std::uint8_t { trained, disqualified, unfinished, too_large, dropped };

  Outcome outcome = Outcome::trained;
  /// Null unless it trained on every fold.
  Member subnetwork;
  /// The head's metrics are left for the evaluator.
  Report report;
  /// What its folds together take to predict a row, on one thread.
  double seconds_per_row = 0;
};

/// Runs a job for each builder and fold, on all threads. A failure costs only its own candidate.
///
/// A candidate with a `loss_to_beat` runs its first fold before its others, and is dropped if it falls short there.
/// Under a deadline each job gets an even share of the time left when it starts, so that all folds finish. An
/// interruption or a StorageError is thrown once the running jobs have stopped.
std::vector<Candidate> train_candidates(const Builders& builders, const IterationJobs& common);

}  // namespace adanet
