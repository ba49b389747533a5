#pragma once

// A batch whose runs are scored on rows that their searches never saw, on the same splits for every method.

#include "estimator/batch/batch_run.h"

namespace adanet {

struct OuterSpec {
  int folds = 5;
  int repeats = 1;
  std::uint64_t seed = 0;
  std::optional<std::string> metric;
  std::optional<std::string> baseline;

  void declare(OptionList& options);
  std::size_t splits() const { return static_cast<std::size_t>(folds) * static_cast<std::size_t>(repeats); }
};

/// Gives each run its table and its method, settles the baseline, and returns a run for each split. Throws an
/// InputError if they cannot be compared.
std::vector<BatchRun> plan_experiment(std::vector<BatchRun> runs, OuterSpec& outer);

}  // namespace adanet
