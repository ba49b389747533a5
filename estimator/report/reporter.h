#pragma once

#include <filesystem>

#include "estimator/checkpoints/run_clock.h"
#include "estimator/finish/search_summary.h"
#include "estimator/iteration/state.h"
#include "estimator/problem/load_problem.h"
#include "estimator/report/findings/findings.h"
#include "estimator/report/findings/learning_curves.h"

namespace adanet {

/// Keeps a run's report up to date while it searches, for about a hundredth of its time.
class Reporter {
 public:
  /// `loaded` and `clock` must outlive it. With no folder, it writes nothing.
  Reporter(std::filesystem::path folder, reporting::CurveFinder find_curves, const Spec& spec, const LoadedData& loaded,
           const RunClock& clock);

  /// Notes the time, and writes the report if enough has passed to pay for that.
  void after_iteration(const SearchState& state);
  /// Writes the report of a search that has not ended.
  void write(const SearchState& state);
  /// Writes the final report, with as much of the columns' importance as there is time for.
  void finish(const SearchState& state, const SearchSummary& summary, const std::atomic<bool>* interrupt);
  /// As `write` or `finish` left it.
  std::string page() const;

 private:
  Deadline importance_deadline() const;
  void save();

  std::filesystem::path folder_;
  reporting::CurveFinder find_curves_;
  const Problem& problem_;
  std::optional<double> time_limit_;
  const RunClock& clock_;
  reporting::Findings findings_;
  double next_write_at_ = 0;
};

}  // namespace adanet
