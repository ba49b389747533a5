#include "subnetworks/job/job_loop.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/base/archive.h"

namespace adanet {
namespace {

std::vector<std::shared_ptr<Hook>> gather_hooks(const TrainOpSpec& spec, const TrainContext& context,
                                                const JobRequest& request) {
  std::vector<std::shared_ptr<Hook>> hooks = spec.hooks;
  if (request.fold == 0) hooks.insert(hooks.end(), spec.chief_hooks.begin(), spec.chief_hooks.end());
  for (const auto& maker : request.services.hooks) hooks.push_back(maker->make(context));
  std::erase(hooks, nullptr);
  return hooks;
}

std::int64_t steps_to_take(const TrainOpSpec& spec, const JobRequest& request) {
  const std::int64_t planned = spec.stopping.planned_steps(spec.op->steps_per_epoch(), request.max_iteration_steps);
  if (request.effort.steps >= 1) return planned;
  return std::max<std::int64_t>(1, std::llround(request.effort.steps * static_cast<double>(planned)));
}

}  // namespace

JobLoop::JobLoop(const TrainOpSpec& spec, const TrainContext& context, const JobRequest& request, std::int64_t& steps)
    : op_(*spec.op),
      context_(context),
      request_(request),
      steps_(steps),
      max_steps_(steps_to_take(spec, request)),
      early_stopping_(op_, spec.stopping, context),
      hooks_(gather_hooks(spec, context, request)),
      view_{.context = context, .op = op_, .max_steps = max_steps_} {
  view_.score_heldout = [this] {
    if (context_.fold().heldout.empty()) return Scores();
    HeldoutScorer scorer(context_);
    const ConstView logits = scorer.current_logits(op_);
    Scores scores = scorer.scores(logits);
    // The metrics are in the target's units. This one is on the scale of the training loss.
    scores.push_back({"heldout_loss", scorer.mean_loss(logits), Direction::lower});
    return scores;
  };
}

StopReason JobLoop::run(double seconds) {
  double earlier_seconds = 0;
  if (!request_.checkpoints.saved.empty()) {
    Archive state(request_.checkpoints.saved);
    archive(state, earlier_seconds);
  }
  notify(&Hook::begin);

  const Stopwatch watch;
  double elapsed = 0;
  double checkpointed = 0;
  double reported = 0;
  const auto time_spent = [&] { return (earlier_seconds + elapsed) / std::max(earlier_seconds + seconds, 1e-9); };
  while (true) {
    // The clock steers only once it is clearly ahead of the steps, so that a job with time to spare is repeatable.
    constexpr double slack = 0.02;
    fraction_ = std::max(static_cast<double>(steps_) / static_cast<double>(max_steps_),
                         std::min(1.0, (time_spent() - slack) / (1 - slack)));
    step(fraction_ * request_.effort.schedule);
    elapsed = watch.seconds();
    if (const auto reason = reason_to_stop(time_spent())) return *reason;

    const bool interrupted = request_.deadline.interrupted();
    if (interrupted || elapsed - checkpointed >= request_.checkpoints.every_seconds) {
      checkpoint(earlier_seconds + elapsed);
      checkpointed = watch.seconds();
    }
    if (interrupted) throw Interrupted();
    if (request_.on_progress && fraction_ >= reported + 0.01) request_.on_progress(reported = fraction_);
  }
}

Effort JobLoop::effort_behind(std::int64_t steps) const {
  const double share_of_plan = static_cast<double>(steps) / static_cast<double>(max_steps_);
  return {share_of_plan, std::max(share_of_plan, fraction_ * static_cast<double>(steps) / static_cast<double>(steps_))};
}

void JobLoop::step(double fraction) {
  notify(&Hook::before_step);
  view_.loss = op_.step({.step = steps_, .fraction = fraction});
  ++steps_;
  notify(&Hook::after_step);
  if (!std::isfinite(view_.loss)) {
    throw std::runtime_error(fmt::format("it diverged: the loss at step {} is not finite", steps_ - 1));
  }
}

std::optional<StopReason> JobLoop::reason_to_stop(double time_spent) {
  if (steps_ >= max_steps_) return StopReason::max_steps;
  if (op_.exhausted()) return StopReason::exhausted;
  if (time_spent >= 1) return StopReason::deadline;
  if (const auto loss = early_stopping_.check_if_due(steps_)) {
    view_.heldout_loss = loss;
    notify(&Hook::after_check);
  }
  if (view_.stop_requested) return StopReason::hook;
  if (early_stopping_.patience_ran_out()) return StopReason::patience;
  return std::nullopt;
}

std::optional<double> JobLoop::finish(ConstView outputs) {
  if ((!hooks_.empty() || request_.fold == 0) && !context_.fold().heldout.empty())
    view_.heldout_loss = HeldoutScorer(context_).mean_loss(outputs);
  notify(&Hook::end);
  return view_.heldout_loss;
}

void JobLoop::notify(void (Hook::*event)(HookContext&)) {
  for (const auto& hook : hooks_) {
    view_.step = steps_;
    (*hook.*event)(view_);
  }
}

void JobLoop::checkpoint(double seconds) {
  Archive state;
  if (!request_.checkpoints.save || !archive(state, seconds)) return;
  context_.summaries().flush();
  request_.checkpoints.save(state.bytes());
}

bool JobLoop::archive(Archive& state, double& seconds) {
  std::string op_bytes;
  if (state.is_loading()) state.field("op", op_bytes);
  Archive op_state = state.is_loading() ? Archive(op_bytes) : Archive();
  if (!op_.archive(op_state)) return false;
  if (!state.is_loading()) state.field("op", op_bytes = op_state.bytes());

  state.field("steps", steps_).field("seconds", seconds).field("early_stopping", early_stopping_);
  state.field("loss", view_.loss).field("heldout_loss", view_.heldout_loss);
  // Hooks that only watch may differ between the run that saved and the one that loads.
  for (const auto& hook : hooks_) {
    Hook& watcher = *hook;
    const std::string name = fmt::format("hook {} {}", &hook - hooks_.data(), typeid(watcher).name());
    state.optional_field(name, watcher);
  }
  return true;
}

}  // namespace adanet
