// docs/plugins.md: a type of every kind that a plugin can add.

#include <adanet/plugin.h>

#include <cmath>
#include <filesystem>

#include "surface.h"

namespace {

using namespace adanet;

struct LineOptions {
  int batch = 32;
  double rate = 0.05;

  void declare(OptionList& options) {
    options.add("batch", batch, "Rows in a step.").at_least(1).at_most(512);
    options.add("rate", rate, "Adam's rate.").above(0);
  }
};

class Line final : public Builder {
 public:
  explicit Line(const LineOptions& options) : options_(options) {}

  std::string name() const override { return "line"; }
  Setting hparams() const override { return with_type("line", to_setting(options_)); }
  double job_bytes(const Problem& problem) const override { return 4.0 * problem.data.features.rows(); }
  void check(const Problem& problem) const override {
    if (problem.schema.image) throw InputError("it takes no images");
  }

  Subnetwork build(BuildContext& context) const override {
    expect(context.labels() && !context.weights() && std::filesystem::is_directory(context.assets()),
           "a job has its inputs");
    context.summaries().scalar("seed", static_cast<double>(context.job().seed), context.step());
    context.summaries().histogram("constant", context.constant_logits(), context.step());
    context.summaries().text("head", context.head().logit_ranges().front().name, context.step());
    Value x = context.dense_features();
    x = context.if_training(x * 1.F, x);
    for (const auto& member : context.previous_ensemble().members) {
      x = concat({x, context.frozen_layer(*member, "logits"), context.previous_logits()});
    }
    return {.last_layer = x,
            .logits = dense(x, context.logits_dimension(), "logits"),
            .complexity = 1,
            .shared = parse_json("[1]"),
            .layers = {{"inputs", x}},
            .residual = false,
            .attributes = {{"kind", "line"}},
            .metrics = {{"one", 1}}};
  }

  TrainOpSpec train_op(TrainContext& context) const override {
    return minimize(
        context, context.loss(), Adam{.learning_rate = options_.rate},
        {.size = static_cast<std::size_t>(options_.batch), .stopping = {.max_steps = 200}, .shard_rows = 32});
  }

 private:
  LineOptions options_;
};

/// A train op of its own, which becomes one tree of one leaf.
class Stump final : public Builder {
 public:
  std::string name() const override { return "stump"; }

  Subnetwork build(BuildContext& context) const override {
    const Problem& problem = context.problem();
    const std::vector<Row>& rows = context.fold().training;
    const Labels labels = gather_labels(problem.data, rows);
    const Matrix logits = repeat_row(context.constant_logits(), rows.size());
    expect(context.head().mean_loss(Examples{logits, labels.values, labels.weights}) > 0, "a constant has a loss");
    expect(gather_rows(problem.data.features, rows).rows() == rows.size(), "rows can be gathered");
    expect(!context.schema().features.front().monotone, "no column is monotone");
    context.warn("a stump learns nothing");
    const Value x = context.schema().image ? image_inputs(context) : context.features();
    return {.logits = forest(
                x, ForestTables{.base = context.constant_logits(), .nodes = {ForestTables::leaf(0)}, .leaves = {0}})};
  }

  TrainOpSpec train_op(TrainContext& /*context*/) const override {
    return {std::make_unique<Count>(), Stopping{.max_steps = 3}};
  }

 private:
  struct Count final : TrainOp {
    double step(const Progress& progress) override { return static_cast<double>(steps = progress.step); }
    void save() override {}
    void restore() override {}
    bool archive(Archive& state) override {
      state.field("steps", steps);
      return true;
    }
    std::int64_t steps = 0;
  };
};

struct Both final : Generator {
  Builders generate(const GeneratorContext& context) const override {
    expect(context.data.monotone_columns == 0 && !context.metric.empty(), "a generator knows what is asked");
    expect(context.all_reports.size() == 2 * context.iteration, "a generator has the reports so far");
    return {std::make_shared<Line>(LineOptions()), std::make_shared<Stump>()};
  }
};

struct First final : Strategy {
  std::vector<EnsembleCandidate> propose(const StrategyContext& context) const override {
    return {{"first", {context.new_members.front()}}};
  }
};

struct Whole final : Ensembler {
  std::string name() const override { return "whole"; }
  Mixture fit(const MixingTask& task) const override { return {std::vector<Weight>(task.members.size(), 1.0)}; }
};

/// Half the squared error, on labels as they are.
struct Plain final : Head {
  std::size_t logits_dimension() const override { return 1; }
  double total_loss(const Examples& examples, const Derivatives& derivatives) const override {
    double total = 0;
    for (std::size_t row = 0; row < examples.rows(); ++row) {
      const float error = examples.logits(row, 0) - examples.labels(row, 0);
      total += error * error / 2;
      if (!derivatives.gradient.empty()) derivatives.gradient(row, 0) = error;
      if (!derivatives.hessian.empty()) derivatives.hessian(row, 0) = 1;
    }
    return total;
  }
  std::vector<float> constant_logits(ConstView /*labels*/, std::span<const float> /*weights*/) const override {
    return {0};
  }
  Value predictions(Value logits) const override { return logits; }
  void add_task_metrics(MetricSet& /*metrics*/) const override {}
};

class PlainType final : public HeadType {
 public:
  explicit PlainType(HeadOptions options) : options_(std::move(options)) {}
  std::vector<TargetRequest> targets() const override { return request_targets(options_, {.task = Task::regression}); }
  std::unique_ptr<Head> make(std::span<const Target> /*targets*/) const override { return std::make_unique<Plain>(); }

 private:
  HeadOptions options_;
};

struct Close final : MetricFunction {
  std::unique_ptr<Metric> start(const Schema& schema) const override {
    if (schema.targets.front().task != Task::regression) throw InputError("it needs a number");
    return mean_over_rows("close", Direction::higher, [](const Examples& batch, std::size_t row) {
      expect(batch.decisions.rows <= batch.rows(), "a row has one decision at most");
      return std::abs(batch.predictions(row, 0) - batch.labels(row, 0)) < 0.1 ? 1.0 : 0.0;
    });
  }
};

struct StopEarly final : HookMaker {
  struct Stopper final : Hook {
    void after_step(HookContext& job) override { job.stop_requested = job.step == 190; }
  };
  std::unique_ptr<Hook> make(const TrainContext& /*context*/) const override { return std::make_unique<Stopper>(); }
};

}  // namespace

ADANET_PLUGIN(registry) {
  registry.add<Builder, Line, LineOptions>("line", "A linear model.");
  registry.add<Generator, Both, NoOptions>("both", "A line and a stump.");
  registry.add<Strategy, First, NoOptions>("first", "The first candidate alone.");
  registry.add<Ensembler, Whole, NoOptions>("whole", "A weight of one.");
  registry.add<HeadType, PlainType, HeadOptions>("plain", "Squared error.");
  registry.add<MetricFunction, Close, NoOptions>("close", "The share within 0.1.");
  registry.add<HookMaker, StopEarly, NoOptions>("stop_early", "Stops every job after 190 steps.");
}

void add_parts(Registry& registry) { adanet_plugin()->add_types(registry); }
