#pragma once

#include <atomic>
#include <filesystem>
#include <functional>
#include <optional>

#include "adanet/events/run.h"
#include "adanet/loop/metric_sink.h"
#include "estimator/iteration/state.h"
#include "subnetworks/summary_sink.h"

namespace adanet {

/// A search's TensorBoard runs: its rounds at the root, and below that `subnetwork/<name>` and `ensemble/<name>`, each
/// with a run for every fold. They are not worth a search, so a failure to write them is only a warning.
class Summaries final : public MetricSink {
 public:
  /// The problem must outlive it. `warn` is called at most once, from any thread.
  Summaries(std::filesystem::path folder, const Problem& problem, std::function<void(const std::string&)> warn);

  void release(std::int64_t round, const RoundMetrics& metrics) override;

  /// The run of one job, among summaries that are kept in `folder`.
  static std::filesystem::path job_folder(const std::filesystem::path& folder, const std::string& subnetwork,
                                          std::size_t fold);

  /// Removes all below the rounds but the members' own runs and their first folds', which the report draws on.
  static void keep_only(const std::filesystem::path& folder, const FrozenEnsemble& ensemble);

  /// For one job, which must end before this object does. May be called from any thread.
  std::unique_ptr<SummarySink> open_job(const std::string& subnetwork, std::size_t fold);

  /// For the candidates of the latest iteration.
  void write_reports(const SearchState& state);
  void write_ensemble(const ValidatedEnsemble& validated, std::int64_t global_step);

 private:
  class JobSink;

  void write_ensemble_folds(const std::filesystem::path& folder, ConstView validated_logits, std::int64_t step);
  void flush(events::RunWriter& run);

  std::filesystem::path folder_;
  const Problem& problem_;
  Labels scored_labels_;
  std::function<void(const std::string&)> warn_;
  std::atomic<bool> failed_ = false;
  std::optional<events::RunWriter> rounds_;
};

}  // namespace adanet
