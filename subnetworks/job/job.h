#pragma once

#include <array>
#include <functional>
#include <limits>

#include "subnetworks/builder.h"
#include "subnetworks/job/names.h"
#include "subnetworks/report.h"

namespace adanet {

/// What a search offers all its jobs. Any part may be left unset. The functions are called from several threads.
struct JobServices {
  /// Gives the folder that holds every job's assets. It is asked only when a builder wants its own.
  std::function<std::filesystem::path()> assets;
  std::vector<std::shared_ptr<const HookMaker>> hooks;
  /// Given the subnetwork's name and the fold.
  std::function<std::unique_ptr<SummarySink>(const std::string&, std::size_t)> open_summaries;
  std::function<void(const std::string&)> warn;
};

/// How a long job outlives its process.
struct JobCheckpoints {
  /// A state that `save` was once given, to go on from. Empty to start afresh.
  std::string saved;
  /// Called this often, and when the job is interrupted. May be unset.
  std::function<void(const std::string&)> save;
  double every_seconds = 60;
};

/// How far a job trains, as shares of what its builder planned. Early stopping and deadlines make them less than 1.
struct Effort {
  double steps = 1;
  /// Of `Progress::fraction`, which schedules follow. It runs ahead of the steps when time is short.
  double schedule = 1;

  void archive(Archive& state);
};

/// One candidate on one fold.
struct JobRequest {
  const Builder& builder;
  const Problem& problem;
  const FrozenEnsemble& previous_ensemble;
  std::uint64_t seed = 0;
  std::size_t iteration = 0;
  std::size_t fold = 0;
  /// For a builder that sets no number of steps.
  std::optional<std::int64_t> max_iteration_steps;
  /// A refit has no held-out rows to stop it, and goes as far as the other folds did.
  Effort effort;
  /// This job's share of the time. Training stops when it is spent.
  double seconds = std::numeric_limits<double>::infinity();
  /// Training also stops early enough to finish by this, and to leave time for predicting `later_rows` afterwards.
  Deadline deadline;
  std::size_t later_rows = 0;
  /// A trained model may run this far past the deadline to compute its outputs, before it is abandoned.
  double grace_seconds = 0;
  /// Called now and then with the share of the job that is done.
  std::function<void(double)> on_progress;
  std::size_t cache_bytes = std::numeric_limits<std::size_t>::max();
  /// As the builder's `most_rows`, for a job that would not otherwise fit in memory.
  std::size_t most_rows = std::numeric_limits<std::size_t>::max();
  bool keep_last_layer = false;
  JobServices services;
  JobCheckpoints checkpoints;
};

struct JobResult {
  FoldModel model;
  /// The frozen model's logits on the fold's scored rows. A refit has none.
  Matrix outputs;
  /// The same for its last layer, if that was asked for.
  Matrix last_layer_outputs;
  double complexity = 0;
  Setting shared;
  bool residual = false;
  /// On the scale of the logits. Only the first fold has it, and only if it holds rows out.
  std::optional<double> heldout_loss;
  Setting::Map attributes;
  std::map<std::string, double> metrics;
  std::int64_t steps = 0;
  /// As in a `Report`.
  std::int64_t best_steps = 0;
  std::int64_t kept_steps = 0;
  /// Behind the model that was kept.
  Effort effort;
  /// Of the fold's training rows, those that it learnt from: fewer on a sample, or in less than an epoch.
  double share_of_rows = 1;
  StopReason stop_reason = StopReason::max_steps;
  double seconds = 0;
  /// The part of `seconds` that computing `outputs` took.
  double predict_seconds = 0;

  void archive(Archive& state);
};

/// Builds, trains and freezes. Throws OutOfTime if the deadline comes first, and other errors if the builder throws
/// or training diverges.
JobResult run_job(const JobRequest& request);

/// The candidate that these jobs trained, one for each fold. It takes their models.
Member join_folds(const std::string& builder_name, std::size_t iteration, std::span<JobResult> jobs);

}  // namespace adanet
