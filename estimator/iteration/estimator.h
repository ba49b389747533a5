#pragma once

#include <functional>
#include <mutex>

#include "estimator/iteration/components.h"
#include "estimator/iteration/memory_budget.h"
#include "estimator/iteration/observer.h"
#include "estimator/iteration/proposals.h"
#include "estimator/iteration/search_end.h"
#include "estimator/jobs/scheduler.h"

namespace adanet {

/// What the next iteration may use up.
struct Allowance {
  /// For training. What follows it must have been reserved already.
  Deadline deadline;
  double grace_seconds = 0;
  /// Rows that the final model will have to predict.
  std::size_t later_rows = 0;
  /// What the generator was told of the time when this iteration first began, if it is being resumed.
  std::optional<Budget::Time> planned_time;
  /// Whether some of its jobs finished before it was stopped. It then runs even with no time left, to use them.
  bool has_finished_jobs = false;
};

/// Grows an ensemble one iteration at a time.
class Estimator {
 public:
  /// The problem and the observer must outlive it. Throws an InputError if the components or the evaluator's metric
  /// do not suit the problem.
  Estimator(const Problem& problem, Components components, SearchSpec settings, std::uint64_t seed, Observer& observer);

  /// Gives jobs the folders, summaries and checkpoints of a run. Without it the estimator touches no file.
  void set_environment(JobEnvironment environment);

  /// The listener hears of each iteration's new ensembles, with the global step.
  using ValidatedListener = std::function<void(const ValidatedEnsemble&, std::int64_t)>;
  void on_validated(ValidatedListener listener) { on_validated_ = std::move(listener); }

  /// The state before any iteration, with the constant predictor.
  SearchState initialize() const;

  /// Runs one iteration, or else says why the search is over. Throws if every candidate so far has failed. The state
  /// changes only when an iteration ends.
  std::optional<SearchEnd> next(SearchState& state, const Allowance& allowance = {}) const;

  /// The budget that a generator is told of.
  std::optional<Budget::Time> time_budget(const Allowance& allowance) const;

  /// Passes a warning to the observer, from any thread.
  void warn(const std::string& message) const;

  const Evaluator& evaluator() const { return evaluator_; }

 private:
  std::optional<SearchEnd> reason_to_stop(const SearchState& state, const Allowance& allowance) const;
  std::optional<std::size_t> replay_index(const SearchState& state) const;

  std::vector<Candidate> train(const Builders& builders, const SearchState& state, const Allowance& allowance) const;
  void warn_of_failures(std::span<const Candidate> candidates) const;
  std::vector<ValidatedEnsemble> cross_validate(std::span<const Proposal> proposals, const SearchState& state,
                                                const Allowance& allowance) const;
  void choose(std::vector<ValidatedEnsemble> ensembles, std::int64_t steps, SearchState& state) const;
  /// `search.metric` has the last word on the record's selection, where it is clear.
  void overrule(std::span<const ValidatedEnsemble> ensembles, IterationRecord& record) const;
  void remember(std::vector<Candidate> candidates, SearchState& state) const;

  const Problem& problem_;
  Components components_;
  SearchSpec settings_;
  std::uint64_t seed_;
  Observer& observer_;
  Evaluator evaluator_;
  MemoryBudget memory_;
  JobEnvironment environment_;
  ValidatedListener on_validated_;
  mutable std::mutex observer_mutex_;
};

}  // namespace adanet
