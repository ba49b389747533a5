#include "subnetworks/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/graph/predict.h"
#include "subnetworks/early_stopping.h"

namespace adanet {
namespace {

constexpr double forever = std::numeric_limits<double>::infinity();

void check(const Subnetwork& subnetwork, const BuildContext& context) {
  const Shape expected = Shape::rows_of(context.logits_dimension());
  if (!subnetwork.logits || subnetwork.logits.shape() != expected) {
    throw GraphError("the subnetwork's logits must have the shape " + expected.to_string());
  }
  if (!std::isfinite(subnetwork.complexity) || subnetwork.complexity < 0) {
    throw GraphError("the subnetwork's complexity must be a number of at least 0");
  }
  const NodeId logits = subnetwork.logits.id();
  for (const NodeId id : context.graph().needed_for({&logits, 1})) {
    const Node& node = context.graph().node(id);
    if (node.kind == Node::Kind::input && node.name != features_input) {
      throw GraphError(fmt::format("the logits depend on '{}', which is absent when predicting", node.name));
    }
  }
}

std::int64_t steps_to_take(const TrainOpSpec& spec, const JobRequest& request) {
  const Stopping& stopping = spec.stopping;
  if (!stopping.epochs)
    return stopping.max_steps.value_or(request.max_iteration_steps.value_or(stopping.default_steps));
  const auto steps =
      static_cast<std::int64_t>(std::ceil(*stopping.epochs * static_cast<double>(spec.op->steps_per_epoch())));
  return std::min(steps, stopping.max_steps.value_or(steps));
}

// Leaves time for the predictions that follow training. A sample shows what they cost a model of fixed size; for one
// that grows as it trains, they cost a share of the training.
double seconds_to_train(const TrainContext& context, const JobRequest& request) {
  if (!request.deadline.is_set()) return forever;
  const std::span<const Row> rows = context.fold().scored();
  const auto predicted = static_cast<double>(rows.size() + request.later_rows);
  const auto sample = rows.first(std::min<std::size_t>(rows.size(), 256));
  const Stopwatch watch;
  predict(context.graph(), context.subnetwork().logits.id(), context.problem().data.features, sample);
  const double fixed = watch.seconds() * predicted / static_cast<double>(sample.size());
  const double share = 0.15 * predicted / static_cast<double>(context.fold().training.size());
  return (request.deadline.seconds_left() - fixed) / (1 + share);
}

void train(const TrainOpSpec& spec, const TrainContext& context, const JobRequest& request, double seconds,
           JobResult& result) {
  TrainOp& op = *spec.op;
  const std::int64_t max_steps = steps_to_take(spec, request);
  EarlyStopping early_stopping(op, spec.stopping, context);
  const Stopwatch watch;
  const auto time_spent = [&] { return seconds == forever ? 0 : watch.seconds() / std::max(seconds, 1e-9); };
  double reported = 0;
  std::optional<StopReason> stop;
  while (!stop) {
    // The clock steers only once it is clearly ahead of the steps, so that a job with time to spare is repeatable.
    constexpr double slack = 0.02;
    const double fraction = std::max(static_cast<double>(result.steps) / static_cast<double>(max_steps),
                                     std::min(1.0, (time_spent() - slack) / (1 - slack)));
    if (!std::isfinite(op.step({.step = result.steps, .fraction = fraction}))) {
      throw std::runtime_error(fmt::format("it diverged: the loss at step {} is not finite", result.steps));
    }
    if (++result.steps >= max_steps) {
      stop = StopReason::max_steps;
    } else if (op.exhausted()) {
      stop = StopReason::exhausted;
    } else if (time_spent() >= 1) {
      stop = StopReason::deadline;
    } else if (early_stopping.should_stop(result.steps)) {
      stop = StopReason::patience;
    }
    if (request.on_progress && fraction >= reported + 0.01) request.on_progress(reported = fraction);
  }
  result.stop_reason = *stop;
  result.kept_steps = early_stopping.restore_best(result.steps);
}

}  // namespace

std::string subnetwork_name(std::size_t iteration, const std::string& builder_name) {
  return fmt::format("t{}_{}", iteration, builder_name);
}

JobResult run_job(const JobRequest& request) {
  request.deadline.throw_if_passed();
  const Stopwatch watch;
  const std::string name = request.builder.name();
  const Random random = Random(request.seed).fork(request.iteration).fork(name).fork(request.fold);
  Graph graph(fmt::format("{}/fold_{}/", subnetwork_name(request.iteration, name), request.fold), random.fork("graph"));
  BuildContext building({request.problem, request.previous_ensemble, request.fold, random, request.deadline}, graph);
  TrainContext context(building, request.builder.build(building));
  check(context.subnetwork(), context);

  TrainOpSpec spec = request.builder.train_op(context);
  if (!spec.op) throw std::invalid_argument("the builder supplied no train op");
  const double seconds_before_deadline = seconds_to_train(context, request);
  if (seconds_before_deadline <= 0) throw OutOfTime();
  // The share may go on preparations that all jobs wait for, but never all of it.
  const double share = std::min(request.seconds, spec.stopping.max_seconds.value_or(forever));
  JobResult result;
  train(spec, context, request, std::min(seconds_before_deadline, std::max(share - watch.seconds(), share / 2)),
        result);

  const Subnetwork frozen = spec.op->freeze(context.subnetwork());
  check(frozen, context);
  spec.op.reset();
  result.model.logits = result.model.graph.import(graph, frozen.logits.id()).id();
  result.complexity = frozen.complexity;
  result.shared = frozen.shared;

  const Stopwatch predicting;
  result.outputs = predict(result.model.graph, result.model.logits, request.problem.data.features,
                           context.fold().scored(), request.deadline.earlier_by(-request.grace_seconds));
  result.predict_seconds = predicting.seconds();
  if (!std::ranges::all_of(result.outputs.flat(), [](float logit) { return std::abs(logit) < 1e15F; })) {
    throw std::runtime_error("it diverged: its logits are not finite");
  }
  result.seconds = watch.seconds();
  return result;
}

}  // namespace adanet
