#include "subnetworks/job/early_stopping.h"

#include <algorithm>
#include <array>
#include <cmath>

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
  if (patience_ == 0) return;
  scorer_.emplace(context);
  const Problem& problem = context.problem();
  if (!problem.objective) return;
  const std::vector<Row>& heldout = context.fold().heldout;
  sample_.emplace(*problem.objective,
                  MetricSample::Rows{problem.data, heldout, std::array{RowRange{0, heldout.size()}}});
  if (!sample_->can_compare()) sample_.reset();
}

std::optional<double> EarlyStopping::check_if_due(std::int64_t steps) {
  if (patience_ == 0 || steps % check_every_ != 0) return std::nullopt;
  // A metric can cost more than a step, and the loss is flat near its best, so checks grow further apart.
  if (sample_ && steps - checked_steps_ < steps / (sample_->objective().is_built_in() ? 16 : 4)) return std::nullopt;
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
  state.field("checked_steps", checked_steps_);
  if (sample_) state.field("best_logits", best_logits_);
}

double EarlyStopping::check(std::int64_t steps) {
  const ConstView logits = scorer_->current_logits(op_);
  const double loss = scorer_->mean_loss(logits);
  checked_steps_ = steps;
  if (sample_ ? takes_the_lead(scorer_->examples(logits).logits, loss) : loss < best_loss_) {
    best_loss_ = loss;
    best_steps_ = steps;
    op_.save();
  }
  return loss;
}

bool EarlyStopping::takes_the_lead(ConstView logits, double loss) {
  if (!std::isfinite(loss)) return false;
  MetricSample::Entry entry = sample_->score(logits);
  if (best_steps_ > 0) {
    if (!best_entry_) best_entry_ = sample_->score(best_logits_);
    if (loss < best_loss_ ? sample_->clearly_beats(*best_entry_, entry) : !sample_->clearly_beats(entry, *best_entry_))
      return false;
  }
  best_logits_ = Matrix(logits);
  best_entry_ = std::move(entry);
  return true;
}

}  // namespace adanet
