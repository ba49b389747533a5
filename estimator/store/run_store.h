#pragma once

#include "adanet/loop/training_loop.h"
#include "estimator/finish/finisher.h"
#include "estimator/finish/search_summary.h"
#include "estimator/iteration/estimator.h"
#include "estimator/problem/load_problem.h"

namespace adanet {

/// The parts of a search that its store reads from or adds to. They outlive every call to the store.
struct SearchParts {
  /// With the task and the validation method filled in.
  const Spec& spec;
  LoadedData& loaded;
  Estimator& estimator;
  const Finisher& finisher;
};

/// A search that had ended before this process began.
struct EndedSearch {
  SearchState state;
  SearchEnd end = SearchEnd::max_iterations;
  /// Unset unless it is known to be the one that the search ended with.
  std::optional<Model> model;
};

/// All that a search keeps, and takes up again. The search makes these calls in this order, and does nothing else with
/// files but read its tables. By default each keeps nothing.
class RunStore {
 public:
  virtual ~RunStore() = default;

  /// The tables as a stored run read them, whose choice of validation then enters `spec`. Nothing for a new run.
  virtual std::optional<LoadedData> reload(Spec& /*spec*/, const Tables& /*tables*/) { return std::nullopt; }
  /// Gives the estimator's jobs their environment. Up to here nothing is written.
  virtual void open(const SearchParts& parts) = 0;

  /// Set if the run has already ended under the spec's limits. Then only `amend` follows.
  virtual std::optional<EndedSearch> recall() { return std::nullopt; }
  virtual void amend(const SearchState& /*state*/, const SearchSummary& /*summary*/) {}

  virtual void begin() {}
  /// Where the loop finds and leaves its states. May be null.
  virtual StateManager<SearchState>* states() { return nullptr; }
  virtual std::vector<MetricSink*> sinks() { return {}; }

  /// May change the allowance to the one that a resumed iteration first had.
  virtual void begin_iteration(const SearchState& /*state*/, Allowance& /*allowance*/) {}
  virtual void end_iteration(const SearchState& /*state*/) {}
  /// In place of `end_iteration`, when the search is over.
  virtual void keep_last_state(const SearchState& /*state*/) {}
  /// In place of it, when the search is interrupted.
  virtual void abandon_iteration(const SearchState& /*state*/) {}

  /// Stores the finished model, before anything else that takes time.
  virtual void keep_model(const SearchState& /*state*/, const Model& /*model*/) {}

  // One of these ends the run.
  virtual void finish(const SearchState& /*state*/, const SearchSummary& /*summary*/) {}
  virtual void note_interruption() {}
  virtual void note_failure(const std::string& /*error*/) {}

  // These may be asked at any time after `open`.
  virtual std::filesystem::path model_path() const { return {}; }
  /// What other processes have spent on the run.
  virtual double earlier_seconds() const { return 0; }
  /// What it will take to store the results, if the search ends with the next iteration.
  virtual double closing_seconds() const { return 0; }
  /// Once the run has ended. Empty if it has none.
  virtual std::string report_page() const { return {}; }
};

}  // namespace adanet
