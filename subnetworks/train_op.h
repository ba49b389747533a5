#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "subnetworks/hook.h"
#include "subnetworks/stopping.h"
#include "subnetworks/subnetwork.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Where training stands when a step begins.
struct Progress {
  /// Steps taken so far in this job.
  std::int64_t step = 0;
  /// From 0 to 1: the share of the job's steps that is spent, or of its time when that is running out sooner.
  double fraction = 0;
};

/// A value that a train op shows to hooks. It changes in place with every step.
struct Tensor {
  enum class Role : std::uint8_t { parameter, gradient, activation };

  /// The node's path within the job, such as "hidden_1/weights". A gradient has its parameter's.
  std::string name;
  Role role = Role::parameter;
  /// The node in the job's graph, if it is one.
  std::optional<NodeId> node;
  ConstView values;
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

  virtual std::vector<Tensor> tensors() const { return {}; }

  /// Saves or loads all that later steps depend on, the model kept by `save` included. Loading is into a new op of
  /// the same builder. An op that returns false has no checkpoints, and after a crash its job starts again.
  virtual bool archive(Archive& /*state*/) { return false; }

  /// The finished subnetwork. An op that learns structure, and not just parameters, adds that to the graph here.
  virtual Subnetwork freeze(const Subnetwork& built) { return built; }
};

/// A train op, when to stop it, and what watches it.
struct TrainOpSpec {
  std::unique_ptr<TrainOp> op;
  Stopping stopping;
  std::vector<std::shared_ptr<Hook>> hooks;
  /// These run for the candidate's first fold only.
  std::vector<std::shared_ptr<Hook>> chief_hooks;
};

}  // namespace adanet
#pragma GCC visibility pop
