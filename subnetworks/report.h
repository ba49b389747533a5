#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>

#include "adanet/base/setting.h"
#include "heads/metric.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Why a job ended. Checkpoints store the number, so new reasons go last.
enum class StopReason : std::uint8_t { max_steps, patience, exhausted, deadline, hook };
constexpr std::array<const char*, 5> names_of(StopReason /*any*/) {
  return {"max_steps", "patience", "exhausted", "deadline", "hook"};
}

/// What became of one candidate. Later generators read these, and `reports.json` lists them.
struct Report {
  /// The builder's name.
  std::string name;
  std::size_t iteration_number = 0;
  Setting hparams;
  /// What the builder itself has to tell.
  Setting::Map attributes;

  /// Why it was disqualified, skipped or left unfinished. If this is not empty, the fields below say nothing.
  std::string failure;
  /// The head's metrics of the candidate alone, on the held-out rows, and any that its builder reports.
  Scores metrics;
  double complexity = 0;
  /// Of the parameters and trees of all its folds.
  std::size_t model_bytes = 0;
  /// Each the floor of the mean over the folds: the steps taken, those behind the lowest held-out loss, and those
  /// behind the model that was kept, which is the best one unless `restore_best` is false.
  std::int64_t steps = 0;
  std::int64_t best_steps = 0;
  std::int64_t kept_steps = 0;
  /// The name of the reason for which most of its folds stopped.
  std::string stop_reason;
  /// Whether the ensemble that its own iteration ended with holds it at a weight other than zero.
  bool included_in_final_ensemble = false;
  /// The head's loss on the first fold's held-out rows, on the scale of the logits. A candidate that was dropped after
  /// that fold has this and its `seconds`, beside its `failure`.
  std::optional<double> first_fold_loss;
  /// The sum over its jobs. Only a search with a time limit records it, so that any other is repeatable.
  std::optional<double> seconds;
  /// Of the training rows, those that it learnt from: fewer on a sample, or in less than an epoch.
  double share_of_rows = 1;

  bool stopped_for(StopReason reason) const {
    return stop_reason == names_of(reason)[static_cast<std::size_t>(reason)];
  }
};

/// A trained candidate's score as one that is better low. It is infinite where the metric is not defined.
inline double loss_in(std::string_view metric, const Report& report) {
  const double loss = as_loss(find_score(report.metrics, metric));
  return std::isnan(loss) ? HUGE_VAL : loss;
}

}  // namespace adanet
#pragma GCC visibility pop
