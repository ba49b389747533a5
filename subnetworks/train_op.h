#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "subnetworks/stopping.h"
#include "subnetworks/subnetwork.h"

namespace adanet {

/// Where training stands when a step begins.
struct Progress {
  /// Steps taken so far in this job.
  std::int64_t step = 0;
  /// From 0 to 1: the share of the job's steps that is spent, or of its time when that is running out sooner.
  double fraction = 0;
};

/// Anything that learns in steps: a minibatch update, a boosting round, a tree of a forest.
class TrainOp {
 public:
  virtual ~TrainOp() = default;

  /// Takes one step, and returns the training loss that it saw. A loss that is not finite disqualifies the candidate.
  virtual double step(const Progress& progress) = 0;
  /// True when there is nothing left to learn from.
  virtual bool exhausted() const { return false; }
  /// Steps in one pass over the training rows.
  virtual std::int64_t steps_per_epoch() const { return 1; }

  /// Saves the model as it stands, replacing the one saved before.
  virtual void save() = 0;
  /// Goes back to the saved model. Only `freeze` follows.
  virtual void restore() = 0;

  /// The current logits of the fold's held-out rows, from an op that tracks them. Otherwise the graph is run.
  virtual std::optional<ConstView> heldout_logits() { return std::nullopt; }

  /// The finished subnetwork. An op that learns structure, and not just parameters, adds that to the graph here.
  virtual Subnetwork freeze(const Subnetwork& built) { return built; }
};

/// A train op and when to stop it.
struct TrainOpSpec {
  std::unique_ptr<TrainOp> op;
  Stopping stopping;
};

}  // namespace adanet
