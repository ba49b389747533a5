#include "tests/support/scripted.h"

#include <algorithm>

#include "adanet/graph/ops.h"

namespace adanet::testing {
namespace {

class ScriptedOp final : public TrainOp {
 public:
  ScriptedOp(const Script& script, std::size_t fold, std::span<float> coefficients)
      : script_(script), fold_(fold), coefficients_(coefficients) {}

  double step(const Progress& progress) override {
    ++steps_;
    return script_.on_step({fold_, progress, coefficients_});
  }
  bool exhausted() const override { return steps_ >= script_.exhausted_after; }
  void save() override { saved_.assign(coefficients_.begin(), coefficients_.end()); }
  void restore() override { std::ranges::copy(saved_, coefficients_.begin()); }

 private:
  const Script& script_;
  std::size_t fold_;
  std::span<float> coefficients_;
  std::vector<float> saved_;
  std::int64_t steps_ = 0;
};

class Scripted final : public Builder {
 public:
  explicit Scripted(Script script) : script_(std::move(script)) {}

  std::string name() const override { return script_.name; }
  double job_bytes(const Problem& /*problem*/) const override { return script_.job_bytes; }

  Subnetwork build(BuildContext& context) const override {
    Graph& graph = context.graph();
    const Value weights = graph.parameter("coefficients", {{script_.coefficients.size(), 1}}, script_.coefficients);
    return {.logits = affine(context.features(), weights, constant(graph, {{1}}, Floats(1))),
            .complexity = script_.complexity};
  }

  TrainOpSpec train_op(TrainContext& context) const override {
    const Graph& graph = context.graph();
    Floats& coefficients = *graph.parameter(graph.node(context.subnetwork().logits.id()).inputs[1]).values;
    return {std::make_unique<ScriptedOp>(script_, context.job().fold, coefficients), script_.stopping, script_.hooks,
            script_.chief_hooks};
  }

 private:
  Script script_;
};

}  // namespace

std::shared_ptr<const Builder> scripted(Script script) { return std::make_shared<Scripted>(std::move(script)); }

}  // namespace adanet::testing
