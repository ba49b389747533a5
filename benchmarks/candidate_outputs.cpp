// Usage: candidate_outputs SPEC FILE
// Runs the spec's search, and keeps every candidate's held-out and test logits in a safetensors file. portfolio.py
// tries mixtures and orders on those in seconds. It prints the candidates' reports as JSON.

#include <iostream>

#include "adanet/graph/execution/predict.h"
#include "adanet/model/format/safetensors.h"
#include "adanet/options/json.h"
#include "adanet/system/files.h"
#include "estimator/search_extras.h"
#include "estimator/spec/spec_file.h"
#include "subnetworks/members/frozen_graph.h"

namespace {

using namespace adanet;

class Recorder final : public FinishStep {
 public:
  Recorder(Dataset test, std::string file) : test_(std::move(test)), file_(std::move(file)) {}

  Model apply(Model model, const FinishContext& context) const override {
    const Problem& problem = context.problem;
    Graph tensors;
    const auto keep = [&](const std::string& name, ConstView values) {
      tensors.parameter(name, {{values.rows, values.columns}}, {values.flat().begin(), values.flat().end()});
    };
    keep("heldout/labels", problem.head->outcomes(gather_labels(problem.data, problem.splits.scored_rows()).values));
    keep("test/labels", problem.head->outcomes(test_.labels));
    Setting::List reports;
    for (const Member& member : context.state.library) {
      Graph graph;
      const Value logits = import_member(graph, *member).logits;
      keep("heldout/" + member->name, member->outputs);
      keep("test/" + member->name, predict(graph, logits.id(), test_.features));
      const Report& report = context.state.report_of(*member);
      reports.emplace_back(Setting::Map{{"name", member->name},
                                        {"seconds", report.seconds.value_or(0)},
                                        {"steps", report.steps},
                                        {"best_steps", report.best_steps},
                                        {"bytes", report.model_bytes},
                                        {"weight", context.state.best.ensemble.weight_of(member->name).value_or(0)},
                                        {"scale", problem.schema.targets.front().scale},
                                        {"attributes", report.attributes},
                                        {"hparams", report.hparams}});
    }
    std::cout << to_json(reports);
    write_file(file_, to_safetensors(tensors.parameters()));
    return model;
  }

 private:
  Dataset test_;
  std::string file_;
};

class Warnings final : public Observer {
 public:
  void on_warning(const std::string& message) override { std::cerr << message << '\n'; }
};

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const Registry registry = built_in_registry();
  const Spec spec = resolve_spec(read_spec_file(argv[1]), registry);
  const std::optional<Dataset> test = load_problem(spec, registry).test;
  if (!test) return 2;
  Warnings observer;
  search({spec}, registry, observer, {.finish_steps = {std::make_shared<Recorder>(*test, argv[2])}});
}
