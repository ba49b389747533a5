#pragma once

#include <limits>
#include <optional>

#include "heads/objective/metric_sample.h"
#include "subnetworks/builder.h"

namespace adanet {

/// Scores a subnetwork's own logits for a fold's held-out rows.
class HeldoutScorer {
 public:
  explicit HeldoutScorer(const TrainContext& context);

  double mean_loss(ConstView logits) { return context_.problem().head->mean_loss(examples(logits)); }
  Scores scores(ConstView logits) { return context_.problem().head->score(examples(logits)); }

  /// The op's logits as its model stands. They last until the next call or step.
  ConstView current_logits(TrainOp& op);
  /// With what a residual subnetwork's logits are added to. They last until the next call.
  Examples examples(ConstView logits);

 private:
  const TrainContext& context_;
  Labels labels_;
  /// What a residual subnetwork's logits are added to. Otherwise empty.
  Matrix base_;
  Matrix predicted_;
  Matrix sum_;
};

/// Watches a job's held-out rows and keeps its best model. Without patience or held-out rows it does nothing.
///
/// The loss says which is best, except where the problem's objective clearly says otherwise.
class EarlyStopping {
 public:
  EarlyStopping(TrainOp& op, const Stopping& stopping, const TrainContext& context);

  /// To be called after a step. Returns the held-out loss if a check was due.
  std::optional<double> check_if_due(std::int64_t steps);
  bool patience_ran_out() const { return patience_ > 0 && (checked_steps_ - best_steps_) / check_every_ >= patience_; }

  /// To be called when training has ended. Returns the steps behind the best model, which the op is left with unless
  /// `Stopping::restore_best` is false.
  std::int64_t restore_best(std::int64_t steps);

  void archive(Archive& state);

 private:
  double check(std::int64_t steps);
  /// Whether the model at hand is to replace the best. If so, it is now the one that later ones are compared with.
  bool takes_the_lead(ConstView logits, double loss);

  TrainOp& op_;
  std::int64_t patience_;
  std::int64_t check_every_;
  bool restores_;
  std::optional<HeldoutScorer> scorer_;
  std::optional<MetricSample> sample_;
  /// With a sample: the best model's logits, and their score once it has been needed.
  Matrix best_logits_;
  std::optional<MetricSample::Entry> best_entry_;
  double best_loss_ = std::numeric_limits<double>::infinity();
  std::int64_t best_steps_ = 0;
  std::int64_t checked_steps_ = 0;
};

}  // namespace adanet
