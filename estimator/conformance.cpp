#include "estimator/conformance.h"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include "adanet/base/error.h"
#include "adanet/base/thrown.h"
#include "adanet/export/onnx.h"
#include "adanet/graph/execution/predict.h"
#include "adanet/machine/threads.h"
#include "adanet/model/graph_file.h"
#include "adanet/options/declare.h"
#include "adanet/system/temporary_folder.h"
#include "estimator/problem/sample_problem.h"
#include "subnetworks/job/job.h"
#include "subnetworks/monotone/obedience.h"

namespace adanet {
namespace {

constexpr std::int64_t default_steps = 200;

void expect(bool holds, const std::string& failure) {
  if (!holds) throw std::runtime_error(failure);
}

class Checks {
 public:
  Checks(const Builder& builder, const Problem& problem) : builder_(builder), problem_(problem) {}

  std::string trains() {
    first_ = run(1, {});
    require_obedient(first_.model.graph, first_.model.logits, problem_.schema, "its trained model");
    const Fold& fold = problem_.splits.folds.front();
    const Labels training = gather_labels(problem_.data, fold.training);
    const Labels scored = gather_labels(problem_.data, fold.scored());
    const Matrix constant =
        repeat_row(problem_.head->constant_logits(training.values, training.weights), fold.scored().size());
    const double loss = problem_.head->mean_loss({first_.outputs, scored.values, scored.weights});
    const double baseline = problem_.head->mean_loss({constant, scored.values, scored.weights});
    expect(loss < baseline, fmt::format("its loss of {:.4g} is no better than a constant's {:.4g}", loss, baseline));
    return {};
  }

  std::string repeats() {
    expect(is_same(run(1, {})), "a second run gave another model; take all randomness from the job's `random`");
    expect(is_same(run(3, {})), "three threads gave another model than one");
    return {};
  }

  std::string reloads() {
    const Graph graph = parse_graph(serialize_graph(first_.model.graph));
    const std::vector<Row>& rows = problem_.splits.folds.front().scored();
    expect(predict(graph, first_.model.logits, problem_.data.features, rows) == first_.outputs,
           "the reloaded model gives other outputs");
    const Matrix alone = predict(graph, first_.model.logits, problem_.data.features, std::span(rows).last(1));
    const auto is_close = [](float a, float b) { return std::abs(a - b) <= 1e-4F * std::max(1.F, std::abs(b)); };
    expect(std::ranges::equal(alone.flat(), first_.outputs.row(rows.size() - 1), is_close),
           "a row's output depends on the other rows in its batch");
    return {};
  }

  std::string exports() {
    Model model{.schema = problem_.schema, .graph = first_.model.graph};
    const Value predictions = problem_.head->predictions({model.graph, first_.model.logits});
    model.graph.add_network({ensemble_network, {{predictions_output, predictions.id()}}});
    to_onnx(model);  // throws if an op has no lowering
    return {};
  }

  std::string resumes() {
    std::string halfway;
    std::int64_t steps = 0;
    const auto keep = [&](const std::string& state) {
      if (++steps <= (first_.steps + 1) / 2) halfway = state;
    };
    expect(is_same(run(1, {.save = keep, .every_seconds = 0})), "taking checkpoints changed the model");
    if (halfway.empty()) return "it has no checkpoints, so a resumed job starts again";
    expect(is_same(run(1, {.saved = halfway})),
           "a job resumed from a checkpoint gave another model; `archive` misses some state");
    return {};
  }

  std::string follows() {
    std::vector<JobResult> folds(problem_.splits.folds.size(), first_);
    previous_ = {.members = {join_folds(builder_.name(), 0, folds)}, .mixture = {.weights = {1}}};
    first_ = run(1, {});
    reloads();
    return repeats();
  }

 private:
  JobResult run(std::size_t threads, const JobCheckpoints& checkpoints) const {
    JobResult result;
    with_threads(threads, [&] {
      result = run_job({.builder = builder_,
                        .problem = problem_,
                        .previous_ensemble = previous_,
                        .iteration = previous_.members.size(),
                        .max_iteration_steps = default_steps,
                        .services = {.assets = [this] { return assets_.path(); }},
                        .checkpoints = checkpoints});
    });
    return result;
  }

  bool is_same(const JobResult& other) const {
    return other.outputs == first_.outputs && serialize_graph(other.model.graph) == serialize_graph(first_.model.graph);
  }

  const Builder& builder_;
  const Problem& problem_;
  FrozenEnsemble previous_;
  TemporaryFolder assets_;
  JobResult first_;
};

}  // namespace

std::vector<ConformanceResult> check_builder(const Builder& builder, const Problem& problem) {
  Checks checks(builder, problem);
  std::vector<ConformanceResult> results;
  for (const auto& [name, check] : {std::pair("trains", &Checks::trains),
                                    {"repeats", &Checks::repeats},
                                    {"reloads", &Checks::reloads},
                                    {"exports", &Checks::exports},
                                    {"resumes", &Checks::resumes},
                                    {"follows a member", &Checks::follows}}) {
    try {
      results.push_back({.check = name, .note = (checks.*check)()});
    } catch (...) {
      results.push_back({name, thrown_message()});
      // The other checks compare with the first model.
      if (check == &Checks::trains) break;
    }
  }
  return results;
}

std::vector<ConformanceResult> check_builder(const Builder& builder) {
  std::vector<ConformanceResult> results;
  bool accepted = false;
  for (const auto& [task, of_images] : {std::pair(Task::regression, false),
                                        {Task::binary, false},
                                        {Task::multiclass, false},
                                        {Task::multiclass, true}}) {
    const std::string name = name_of(task) + (of_images ? " images" : " table");
    const Problem problem = sample_problem(task, of_images);
    try {
      builder.check(problem);
    } catch (const InputError& error) {
      results.push_back({.check = name, .note = std::string("refused: ") + error.what()});
      continue;
    } catch (...) {
      results.push_back({name, "its `check` threw something other than an InputError: " + thrown_message()});
      continue;
    }
    accepted = true;
    for (ConformanceResult& result : check_builder(builder, problem)) {
      result.check = name + ": " + result.check;
      results.push_back(std::move(result));
    }
  }
  if (!accepted) results.push_back({"any problem", "it refused them all"});
  return results;
}

}  // namespace adanet
