#include "subnetworks/job/early_stopping.h"

#include <algorithm>

#include "adanet/base/archive.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/kernels/arithmetic.h"

namespace adanet {

HeldoutScorer::HeldoutScorer(const TrainContext& context)
    : context_(context), labels_(gather_labels(context.problem().data, context.fold().heldout)) {
  if (!context.subnetwork().residual) return;
  base_ =
      predict(context.graph(), context.previous_logits().id(), context.problem().data.features, context.fold().heldout);
}

ConstView HeldoutScorer::current_logits(TrainOp& op) {
  if (const auto tracked = op.heldout_logits()) return *tracked;
  predicted_ = context_.predict_heldout();
  return predicted_;
}

Examples HeldoutScorer::examples(ConstView logits) {
  if (base_.rows() == 0) return {logits, labels_.values, labels_.weights};
  sum_ = base_;
  kernels::add_scaled(1, logits.flat(), sum_.flat());
  return {sum_, labels_.values, labels_.weights};
}

EarlyStopping::EarlyStopping(TrainOp& op, const Stopping& stopping, const TrainContext& context)
    : op_(op),
      patience_(context.fold().heldout.empty() ? 0 : stopping.patience.value_or(0)),
      check_every_(std::max<std::int64_t>(1, stopping.check_every.value_or(op.steps_per_epoch()))),
      restores_(stopping.restore_best) {
  if (patience_ > 0) scorer_.emplace(context);
}

std::optional<double> EarlyStopping::check_if_due(std::int64_t steps) {
  if (patience_ == 0 || steps % check_every_ != 0) return std::nullopt;
  return check(steps);
}

std::int64_t EarlyStopping::restore_best(std::int64_t steps) {
  if (best_steps_ == 0) return steps;
  if (checked_steps_ != steps) check(steps);
  if (restores_ && best_steps_ != steps) op_.restore();
  return best_steps_;
}

void EarlyStopping::archive(Archive& state) {
  state.field("best_loss", best_loss_).field("best_steps", best_steps_);
  state.field("checked_steps", checked_steps_).field("checks_since_best", checks_since_best_);
}

double EarlyStopping::check(std::int64_t steps) {
  const double loss = scorer_->mean_loss(scorer_->current_logits(op_));
  checked_steps_ = steps;
  ++checks_since_best_;
  if (loss < best_loss_) {
    best_loss_ = loss;
    best_steps_ = steps;
    checks_since_best_ = 0;
    op_.save();
  }
  return loss;
}

}  // namespace adanet
