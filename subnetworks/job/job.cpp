#include "subnetworks/job/job.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "adanet/base/archive.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/graph/op.h"
#include "adanet/model/graph_file.h"
#include "subnetworks/job/job_loop.h"
#include "subnetworks/job/job_resources.h"
#include "subnetworks/job/job_rows.h"
#include "subnetworks/members/frozen_graph.h"

namespace adanet {
namespace {

constexpr double forever = std::numeric_limits<double>::infinity();
constexpr std::size_t sampled_rows = 256;

// Training may look across the batch, but a saved model must give a row the same result in any company.
void check_rows_stand_alone(Value output) {
  const Graph& graph = output.graph();
  std::vector<bool> is_needed(output.id() + 1);
  is_needed.back() = true;
  for (NodeId id = is_needed.size(); id-- > 0;) {
    const Node& node = graph.node(id);
    if (!is_needed[id] || !node.op) continue;
    for (const NodeId input : std::span(node.inputs).first(node.op->acts_only_in_training() ? 1 : node.inputs.size())) {
      is_needed[input] = true;
      if (graph.node(input).shape.batched && !node.shape.batched)
        throw GraphError(
            fmt::format("the subnetwork's outputs depend on '{}', which mixes the rows of a batch", node.name));
    }
  }
}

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
  check_rows_stand_alone(subnetwork.logits);
  if (subnetwork.last_layer) check_rows_stand_alone(subnetwork.last_layer);
}

// A refit's outputs are of no use, but a few of them show whether it has diverged.
std::span<const Row> rows_to_predict(const JobRequest& request, const Fold& fold) {
  const std::span<const Row> rows = fold.scored();
  return request.problem.splits.is_refit(request.fold) ? rows.last(std::min(rows.size(), sampled_rows)) : rows;
}

// Leaves time for the predictions that follow training. A sample shows what they cost a model of fixed size; for one
// that grows as it trains, they cost a share of the training.
double seconds_to_train(const TrainContext& context, const JobRequest& request) {
  if (!request.deadline.is_set()) return forever;
  const std::span<const Row> rows = rows_to_predict(request, context.fold());
  const auto predicted = static_cast<double>(rows.size() + request.later_rows);
  const auto sample = rows.first(std::min(rows.size(), sampled_rows));
  const Stopwatch watch;
  predict(context.graph(), context.subnetwork().logits.id(), context.problem().data.features, sample);
  const double fixed = watch.seconds() * predicted / static_cast<double>(sample.size());
  const double share = 0.15 * predicted / static_cast<double>(context.fold().training.size());
  return (request.deadline.seconds_left() - fixed) / (1 + share);
}

void compute_outputs(const JobRequest& request, JobResult& result) {
  const auto run = [&](NodeId node) {
    return predict(result.model.graph, node, request.problem.data.features,
                   rows_to_predict(request, request.problem.splits.folds[request.fold]),
                   request.deadline.earlier_by(-request.grace_seconds).unless(nullptr));
  };
  const Stopwatch predicting;
  result.outputs = run(result.model.logits);
  result.predict_seconds = predicting.seconds();
  if (!std::ranges::all_of(result.outputs.flat(), [](float logit) { return std::abs(logit) < 1e15F; })) {
    throw std::runtime_error("it diverged: its logits are not finite");
  }
  if (request.keep_last_layer && result.model.last_layer) result.last_layer_outputs = run(*result.model.last_layer);
}

void build_and_train(const JobRequest& request, const BuildContext::Job& job, const Stopwatch& watch,
                     JobResult& result) {
  Graph graph(job_path(job.subnetwork, job.fold) + '/', job.random.fork("graph"));
  BuildContext building(job, graph);
  TrainContext context(building, request.builder.build(building));
  check(context.subnetwork(), context);
  const TrainOpSpec spec = request.builder.train_op(context);
  if (!spec.op) throw std::invalid_argument("the builder supplied no train op");

  const double seconds_before_deadline = seconds_to_train(context, request);
  if (seconds_before_deadline <= 0) throw OutOfTime();
  // The share may go on preparations that all jobs wait for, but never all of it.
  const double share = std::min(request.seconds, spec.stopping.max_seconds.value_or(forever));
  JobLoop loop(spec, context, request, result.steps);
  result.stop_reason = loop.run(std::min(seconds_before_deadline, std::max(share - watch.seconds(), share / 2)));
  result.best_steps = loop.restore_best();
  result.kept_steps = spec.stopping.restore_best ? result.best_steps : result.steps;

  result.effort = loop.effort_behind(result.kept_steps);
  const double epochs = static_cast<double>(result.kept_steps) / static_cast<double>(spec.op->steps_per_epoch());
  result.share_of_rows =
      std::min(1.0, std::min(epochs, 1.0) * static_cast<double>(context.fold().training.size()) /
                        static_cast<double>(request.problem.splits.folds[request.fold].training.size()));
  const Subnetwork frozen = spec.op->freeze(context.subnetwork());
  check(frozen, context);
  result.model = freeze_graph(frozen);
  result.complexity = frozen.complexity;
  result.shared = frozen.shared;
  result.residual = frozen.residual;
  Setting attributes = context.subnetwork().attributes;
  for (const auto& [name, value] : frozen.attributes) attributes.entry(name) = value;
  result.attributes = attributes.entries();
  result.metrics = frozen.metrics;
  compute_outputs(request, result);
  const std::optional<double> heldout_loss = loop.finish(result.outputs);
  if (request.fold == 0) result.heldout_loss = heldout_loss;
  if (request.problem.splits.is_refit(request.fold)) result.outputs = {};
}

}  // namespace

void Effort::archive(Archive& state) { state.field("steps", steps).field("schedule", schedule); }

void JobResult::archive(Archive& state) {
  std::string graph = state.is_loading() ? "" : serialize_graph(model.graph);
  state.field("graph", graph);
  if (state.is_loading()) model.graph = parse_graph(graph);
  state.field("logits", model.logits).field("last_layer", model.last_layer).field("layers", model.layers);
  state.field("outputs", outputs).field("last_layer_outputs", last_layer_outputs);
  state.field("complexity", complexity).field("shared", shared).field("residual", residual);
  state.field("attributes", attributes).field("metrics", metrics);
  state.field("steps", steps).field("best_steps", best_steps).field("kept_steps", kept_steps);
  state.optional_field("effort", effort);
  state.optional_field("heldout_loss", heldout_loss);
  state.optional_field("share_of_rows", share_of_rows);
  state.field("stop_reason", stop_reason);
  state.field("seconds", seconds).field("predict_seconds", predict_seconds);
}

JobResult run_job(const JobRequest& request) {
  request.deadline.throw_if_passed();
  const Stopwatch watch;
  const JobServices& services = request.services;
  const std::string name = request.builder.name();
  const std::string subnetwork = subnetwork_name(request.iteration, name);
  const auto summaries = services.open_summaries ? services.open_summaries(subnetwork, request.fold) : nullptr;
  JobResult result;
  const JobResources resources{.cache_bytes = request.cache_bytes,
                               .step = &result.steps,
                               .summaries = summaries.get(),
                               .assets = services.assets,
                               .warn = services.warn};
  const Random seeded(request.seed);
  const Random stream = request.builder.stream(seeded).value_or(seeded.fork(request.iteration).fork(name));
  const auto job_on = [&](const Problem& problem) -> BuildContext::Job {
    return {.problem = problem,
            .previous_ensemble = request.previous_ensemble,
            .fold = request.fold,
            .random = stream.fork(request.fold),
            .deadline = request.deadline,
            .subnetwork = subnetwork,
            .seed = request.seed,
            .iteration = request.iteration,
            .resources = &resources};
  };
  std::optional<Problem> own;
  if (auto rows = request.builder.training_rows(job_on(request.problem)))
    own = with_training_rows(std::move(*rows), request.problem, request.fold);
  const Problem& whole = own ? *own : request.problem;
  const std::size_t most_rows = std::min(request.builder.most_rows().value_or(SIZE_MAX), request.most_rows);
  if (whole.splits.folds[request.fold].training.size() > most_rows) {
    build_and_train(request, job_on(with_sample(whole, request.fold, most_rows, seeded.fork("sample"))), watch, result);
  } else {
    build_and_train(request, job_on(whole), watch, result);
  }
  result.seconds = watch.seconds();
  return result;
}

Member join_folds(const std::string& builder_name, std::size_t iteration, std::span<JobResult> jobs) {
  FrozenSubnetwork subnetwork{.name = subnetwork_name(iteration, builder_name),
                              .builder_name = builder_name,
                              .iteration = iteration,
                              .shared = jobs.front().shared,
                              .residual = jobs.front().residual,
                              .has_refit = jobs.size() > 1 && jobs.back().outputs.rows() == 0};
  for (JobResult& job : jobs) {
    subnetwork.complexity += job.complexity;
    subnetwork.folds.push_back(std::move(job.model));
    if (job.outputs.rows() == 0) continue;
    subnetwork.outputs.append(job.outputs);
    subnetwork.last_layer_outputs.append(job.last_layer_outputs);
  }
  subnetwork.complexity /= static_cast<double>(jobs.size());
  return std::make_shared<const FrozenSubnetwork>(std::move(subnetwork));
}

}  // namespace adanet
