#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "heads/metric.h"

#pragma GCC visibility push(default)
namespace adanet {

class Archive;
class TrainContext;
class TrainOp;

/// A job as its hooks see it. A hook that throws disqualifies the candidate, with that message as the reason.
struct HookContext {
  const TrainContext& context;
  const TrainOp& op;
  /// Steps taken so far: 0 before the first step, and 1 after it. A resumed job begins above 0.
  std::int64_t step = 0;
  std::int64_t max_steps = 0;
  /// The head's loss, on the scale of the logits: on the last step's rows, and at the last check of the held-out rows.
  double loss = 0;
  std::optional<double> heldout_loss;
  /// The head's metrics on the fold's held-out rows, computed now, and "heldout_loss" on the scale of `loss`. Empty if
  /// no rows are held out. It changes nothing. Not to be called in `end`.
  std::function<Scores()> score_heldout;
  /// Set this to end the job after the current step, with the model that it has. Other jobs go on.
  bool stop_requested = false;
};

/// Watches or stops one job.
class Hook {
 public:
  virtual ~Hook() = default;
  virtual void begin(HookContext& /*job*/) {}
  virtual void before_step(HookContext& /*job*/) {}
  /// Also called for a step whose loss is not finite, before that disqualifies the candidate.
  virtual void after_step(HookContext& /*job*/) {}
  /// After each check of the held-out loss that early stopping makes.
  virtual void after_check(HookContext& /*job*/) {}
  /// With the loss of the model that was kept as `heldout_loss`, if there are held-out rows.
  virtual void end(HookContext& /*job*/) {}
  /// Saves or loads what a resumed job needs in order to act as an undisturbed one would. Loading precedes `begin`.
  virtual void archive(Archive& /*state*/) {}
};

/// Gives every job of a search a hook. These are what a spec's `hooks` lists.
class HookMaker {
 public:
  static constexpr const char* kind = "hook";
  virtual ~HookMaker() = default;
  /// Null for a job that needs none. Called from several threads at once.
  virtual std::unique_ptr<Hook> make(const TrainContext& context) const = 0;
};

}  // namespace adanet
#pragma GCC visibility pop
