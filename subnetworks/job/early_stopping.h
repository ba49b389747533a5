#pragma once

#include <limits>
#include <optional>

#include "subnetworks/builder.h"

namespace adanet {

/// Scores a subnetwork's own logits for a fold's held-out rows.
class HeldoutScorer {
 public:
  explicit HeldoutScorer(const TrainContext& context);

  double mean_loss(ConstView logits) { return context_.head().mean_loss(examples(logits)); }
  Scores scores(ConstView logits) { return context_.head().score(examples(logits)); }

  /// The op's logits as its model stands. They last until the next call or step.
  ConstView current_logits(TrainOp& op);

 private:
  Examples examples(ConstView logits);

  const TrainContext& context_;
  Labels labels_;
  /// What a residual subnetwork's logits are added to. Otherwise empty.
  Matrix base_;
  Matrix predicted_;
  Matrix sum_;
};

/// Watches a job's held-out loss and keeps its best model. Without patience or held-out rows it does nothing.
class EarlyStopping {
 public:
  EarlyStopping(TrainOp& op, const Stopping& stopping, const TrainContext& context);

  /// To be called after a step. Returns the held-out loss if a check was due.
  std::optional<double> check_if_due(std::int64_t steps);
  bool patience_ran_out() const { return patience_ > 0 && checks_since_best_ >= patience_; }

  /// To be called when training has ended. Returns the steps behind the best model, which the op is left with unless
  /// `Stopping::restore_best` is false.
  std::int64_t restore_best(std::int64_t steps);

  void archive(Archive& state);

 private:
  double check(std::int64_t steps);

  TrainOp& op_;
  std::int64_t patience_;
  std::int64_t check_every_;
  bool restores_;
  std::optional<HeldoutScorer> scorer_;
  double best_loss_ = std::numeric_limits<double>::infinity();
  std::int64_t best_steps_ = 0;
  std::int64_t checked_steps_ = 0;
  std::int64_t checks_since_best_ = 0;
};

}  // namespace adanet
