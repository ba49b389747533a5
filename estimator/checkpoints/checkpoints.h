#pragma once

#include <filesystem>
#include <functional>
#include <mutex>
#include <set>

#include "adanet/loop/training_loop.h"
#include "estimator/checkpoints/run_clock.h"
#include "estimator/checkpoints/run_identity.h"
#include "estimator/checkpoints/saving_pace.h"
#include "estimator/iteration/search_end.h"
#include "estimator/iteration/state.h"
#include "estimator/jobs/job_store.h"
#include "estimator/problem/run_basis.h"

namespace adanet {

/// Where a run stands between two saved states.
struct RunProgress {
  /// Over all the processes that have worked on the run.
  double seconds = 0;
  /// The iteration in hand, and what its generator was told of the time.
  std::size_t iteration = 0;
  std::optional<Budget::Time> planned_time;
  /// Why the search ended, if it has, and the limits under which it did.
  std::optional<SearchEnd> end;
  Setting limits;
  /// Of the model file that it ended with.
  std::optional<std::uint64_t> model_hash;

  void archive(Archive& state);
};

/// A run's `checkpoints` folder: its basis, its last two states, the jobs that they need, and its progress since.
class Checkpoints final : public StateManager<SearchState> {
 public:
  using Warn = std::function<void(const std::string&)>;

  Checkpoints(std::filesystem::path folder, Warn warn);

  /// Reads what is there, and returns what that run was for. Nothing if no state can be read.
  std::optional<RunIdentity> look();

  /// Nothing if it is absent or damaged.
  std::optional<RunBasis> load_basis() const;
  void save_basis(RunBasis& basis) const;
  /// Removes every state and job, so that the search starts again.
  void clear();
  /// To be called before loading or saving, with a problem that outlives those. `clock` gives this process's seconds.
  void begin(RunIdentity identity, const Problem& problem, Stopwatch clock);

  /// Falls back, with a warning, from a state that is damaged or needs a job that is.
  std::optional<Saved> load_latest() override;
  /// Without a time limit it may pass over a state, which the stored jobs lead to again.
  void save(const SearchState& state, std::int64_t version) override;
  /// Saves the state if it was passed over.
  void catch_up(const SearchState& state);

  /// For a search that has ended: keeps this state alone, with only the models of its ensemble. If the run is grown,
  /// the candidates that had lost no longer compete.
  void keep_only(const SearchState& state);

  const JobStore& jobs() const { return jobs_; }
  /// Its earlier seconds are those behind the state that was loaded. Work that damage has undone does not count.
  const RunClock& clock() const { return clock_; }
  /// The iterations of the newest state that was ever saved, whether or not it could be loaded.
  std::size_t iterations_reached() const { return iterations_reached_; }
  RunProgress& progress() { return progress_; }
  /// Stores the progress, with the time as it stands. Unless `now`, at most once a second. Any thread may call it.
  void save_progress(bool now);

 private:
  struct StateFile;

  std::filesystem::path state_path(std::int64_t version) const;
  /// Newest first.
  std::vector<std::int64_t> versions() const;
  void write_state(const SearchState& state, std::int64_t version, bool has_remainders = false);
  void prune(const SearchState& state, std::int64_t version);

  std::filesystem::path folder_;
  Warn warn_;
  JobStore jobs_;
  RunIdentity identity_;
  const Problem* problem_ = nullptr;
  RunClock clock_;
  std::size_t iterations_reached_ = 0;
  RunProgress progress_;
  std::mutex progress_mutex_;
  double progress_saved_at_ = -1;
  std::set<std::string> previous_members_;
  SavingPace pace_;
};

}  // namespace adanet
