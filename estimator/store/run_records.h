#pragma once

#include <atomic>
#include <string>

#include "estimator/checkpoints/checkpoints.h"
#include "estimator/checkpoints/saving_pace.h"
#include "estimator/finish/finisher.h"
#include "estimator/folder/run_folder.h"
#include "estimator/lineage/lineage.h"
#include "estimator/problem/load_problem.h"
#include "estimator/report/reporter.h"

namespace adanet {

/// Keeps what a run folder has for its readers in step with the search: the spec, the model, the history, the lineage
/// and the report.
class RunRecords {
 public:
  /// Writes nothing yet. All the arguments must outlive it.
  RunRecords(const RunFolder& folder, const Spec& spec, const LoadedData& loaded, const Checkpoints& checkpoints,
             const Finisher& finisher);

  void begin();
  void before_iteration(const SearchState& state) { lineage_.update(state); }
  void after_iteration(const SearchState& state);
  /// Leaves a model and a report of the state, for a search that stops within an iteration.
  void abandon_iteration(const SearchState& state);

  /// What the last model, and the history with it, took to write.
  double saving_seconds() const { return saving_seconds_; }

  /// For the last state, and its finished model.
  void write_results(const SearchState& state, const Model& model);

  // One of these ends the run.
  void finish(const SearchState& state, const SearchSummary& summary, const std::atomic<bool>* interrupt);
  void note_interruption();
  void note_failure(const std::string& error);

 private:
  double seconds() const { return checkpoints_.clock().seconds(); }

  const RunFolder& folder_;
  const Spec& spec_;
  const LoadedData& loaded_;
  const Checkpoints& checkpoints_;
  const Finisher& finisher_;
  LineageWriter lineage_;
  Reporter reporter_;
  SavingPace reports_pace_;
  bool model_is_current_ = false;
  double saving_seconds_ = 0;
};

/// A finished run may be asked again with another test table or other notes, which only its spec and lineage show.
void amend_records(const RunFolder& folder, const Spec& spec, const Problem& problem, const SearchState& state,
                   const SearchSummary& summary);

/// Gives a run that was refused before it began a folder with a failed lineage, from which it can start afresh. It
/// leaves alone a run that has begun, and a folder that is not a run's or cannot be written.
void record_refusal(const std::filesystem::path& folder, const Spec& spec, const std::string& error);

}  // namespace adanet
