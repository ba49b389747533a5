#pragma once

#include <limits>

#include "subnetworks/builder.h"

namespace adanet {

/// Watches a job's held-out loss and keeps its best model. Without patience or held-out rows it does nothing.
class EarlyStopping {
 public:
  EarlyStopping(TrainOp& op, const Stopping& stopping, const TrainContext& context);

  /// To be called after a step. True once patience has run out.
  bool should_stop(std::int64_t steps);
  /// To be called when training has ended. Returns the steps behind the model that the op is left with.
  std::int64_t restore_best(std::int64_t steps);

 private:
  void check(std::int64_t steps);

  TrainOp& op_;
  const TrainContext& context_;
  std::int64_t patience_;
  std::int64_t check_every_;
  Labels labels_;
  double best_loss_ = std::numeric_limits<double>::infinity();
  std::int64_t best_steps_ = 0;
  std::int64_t checked_steps_ = 0;
  std::int64_t checks_since_best_ = 0;
};

}  // namespace adanet
