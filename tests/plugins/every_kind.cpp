#include <adanet/plugin.h>

#include <csignal>
#include <fstream>

namespace {

using namespace adanet;

enum class Fault : std::uint8_t { none, constructor, hparams, build, crash, destructor };
constexpr std::array<const char*, 6> names_of(Fault /*any*/) {
  return {"none", "constructor", "hparams", "build", "crash", "destructor"};
}

struct PlainOptions {
  std::string name = "plain";
  Fault throws_in = Fault::none;

  void declare(OptionList& options) {
    options.add("name", name, "The name.");
    options.add("throws_in", throws_in, "Where it fails.");
  }
};

class Plain final : public Builder {
 public:
  explicit Plain(PlainOptions options) : options_(std::move(options)) { pass(Fault::constructor); }
  ~Plain() override { pass(Fault::destructor); }

  std::string name() const override { return options_.name; }

  Setting hparams() const override {
    pass(Fault::hparams);
    return to_setting(options_);
  }

  Subnetwork build(BuildContext& context) const override {
    pass(Fault::build);
    if (options_.throws_in == Fault::crash) std::raise(SIGKILL);
    std::ofstream(context.assets() / "fold.txt") << context.job().fold;
    return {.logits = dense(context.dense_features(), context.logits_dimension(), "logits"),
            .attributes = {{"mood", "fine"}},
            .metrics = {{"fold", context.job().fold}}};
  }

  TrainOpSpec train_op(TrainContext& context) const override {
    return minimize(context, context.loss(), Adam{.learning_rate = 0.05});
  }

 private:
  void pass(Fault place) const {
    if (options_.throws_in == place) throw std::runtime_error("trouble in " + name_of(place));
  }

  PlainOptions options_;
};

class Twins final : public Generator {
 public:
  Builders generate(const GeneratorContext& /*context*/) const override {
    return {std::make_shared<Plain>(PlainOptions{"castor"}), std::make_shared<Plain>(PlainOptions{"pollux"})};
  }
};

class Newest final : public Strategy {
 public:
  std::vector<EnsembleCandidate> propose(const StrategyContext& context) const override {
    return {{"newest", {context.new_members.back()}}};
  }
};

class Halves final : public Ensembler {
 public:
  std::string name() const override { return "halves"; }
  Mixture fit(const MixingTask& task) const override { return {std::vector<Weight>(task.members.size(), 0.5)}; }
};

class StopAtSeven final : public HookMaker {
 public:
  std::unique_ptr<Hook> make(const TrainContext& /*context*/) const override { return std::make_unique<Stopper>(); }

 private:
  struct Stopper final : Hook {
    void after_step(HookContext& job) override { job.stop_requested = job.step == 7; }
  };
};

class Answer final : public MetricFunction {
 public:
  std::unique_ptr<Metric> start(const Schema& /*schema*/) const override {
    return mean_over_rows("answer", Direction::neither, [](const Examples&, std::size_t) { return 42.0; });
  }
};

class AmountHead final : public HeadType {
 public:
  std::vector<TargetRequest> targets() const override { return {{"amount", Task::regression}}; }
  std::unique_ptr<Head> make(std::span<const Target> targets) const override { return make_head(targets); }
};

}  // namespace

ADANET_PLUGIN(registry) {
  registry.add<Builder, Plain, PlainOptions>("plain", "A linear model that can be told to fail.");
  registry.add<Generator, Twins, NoOptions>("twins", "Two of them.");
  registry.add<Strategy, Newest, NoOptions>("newest", "The last candidate alone.");
  registry.add<Ensembler, Halves, NoOptions>("halves", "A weight of a half.");
  registry.add<HookMaker, StopAtSeven, NoOptions>("stop_at_seven", "Stops every job after seven steps.");
  registry.add<MetricFunction, Answer, NoOptions>("answer", "Always 42.");
  registry.add<HeadType, AmountHead, NoOptions>("amount_head", "A regression on `amount`.");
}
