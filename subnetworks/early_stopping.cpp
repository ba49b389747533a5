#include "subnetworks/early_stopping.h"

#include <algorithm>

namespace adanet {

EarlyStopping::EarlyStopping(TrainOp& op, const Stopping& stopping, const TrainContext& context)
    : op_(op),
      context_(context),
      patience_(context.fold().heldout.empty() ? 0 : stopping.patience.value_or(0)),
      check_every_(std::max<std::int64_t>(1, stopping.check_every.value_or(op.steps_per_epoch()))) {
  if (patience_ > 0) labels_ = gather_labels(context.problem().data, context.fold().heldout);
}

bool EarlyStopping::should_stop(std::int64_t steps) {
  if (patience_ == 0 || steps % check_every_ != 0) return false;
  check(steps);
  return checks_since_best_ >= patience_;
}

std::int64_t EarlyStopping::restore_best(std::int64_t steps) {
  if (best_steps_ == 0) return steps;
  if (checked_steps_ != steps) check(steps);
  if (best_steps_ != steps) op_.restore();
  return best_steps_;
}

void EarlyStopping::check(std::int64_t steps) {
  Matrix predicted;
  std::optional<ConstView> logits = op_.heldout_logits();
  if (!logits) {
    predicted = context_.predict_heldout();
    logits = predicted;
  }
  const double loss = context_.head().total_loss({*logits, labels_.values, labels_.weights}, {});
  checked_steps_ = steps;
  ++checks_since_best_;
  if (loss < best_loss_) {
    best_loss_ = loss;
    best_steps_ = steps;
    checks_since_best_ = 0;
    op_.save();
  }
}

}  // namespace adanet
