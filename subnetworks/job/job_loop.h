#pragma once

#include "subnetworks/job/early_stopping.h"
#include "subnetworks/job/job.h"

namespace adanet {

/// Steps one job's train op until something stops it, with its hooks, early stopping and checkpoints.
class JobLoop {
 public:
  /// `steps` is the job's step counter. The arguments must outlive the loop.
  JobLoop(const TrainOpSpec& spec, const TrainContext& context, const JobRequest& request, std::int64_t& steps);
  JobLoop(const JobLoop&) = delete;
  JobLoop& operator=(const JobLoop&) = delete;
  ~JobLoop() = default;

  /// Trains for at most `seconds`. Throws if a step's loss is not finite, or the job is interrupted.
  StopReason run(double seconds);

  /// Returns the steps behind the best model, and leaves the op with it unless `Stopping::restore_best` is false.
  std::int64_t restore_best() { return early_stopping_.restore_best(steps_); }

  Effort effort_behind(std::int64_t steps) const;
  /// Tells the hooks how the kept model does on the fold's scored rows.
  /// Returns that held-out loss, if the hooks or a first fold had a use for it.
  std::optional<double> finish(ConstView outputs);

 private:
  void step(double fraction);
  std::optional<StopReason> reason_to_stop(double time_spent);
  void notify(void (Hook::*event)(HookContext&));
  void checkpoint(double seconds);
  bool archive(Archive& state, double& seconds);

  TrainOp& op_;
  const TrainContext& context_;
  const JobRequest& request_;
  std::int64_t& steps_;
  std::int64_t max_steps_;
  /// The share of the job that was done when its last step began.
  double fraction_ = 0;
  EarlyStopping early_stopping_;
  std::vector<std::shared_ptr<Hook>> hooks_;
  HookContext view_;
};

}  // namespace adanet
