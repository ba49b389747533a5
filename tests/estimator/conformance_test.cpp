#include "estimator/conformance.h"
#include <boost/test/unit_test.hpp>
#include "adanet/graph/layers.h"
#include "adanet/model/model_file.h"
#include "estimator/iteration/assemble.h"
#include "estimator/iteration/estimator.h"
#include "estimator/problem/sample_problem.h"
#include "estimator/spec/yaml.h"
#include "subnetworks/minimize.h"
#include "tests/support/checks.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

std::string failures_of(const std::vector<ConformanceResult>& results) {
  std::string text;
  for (const ConformanceResult& result : results)
    text += result.failure.empty() ? "" : result.check + ": " + result.failure + "\n";
  return text;
}

enum class Flaw : std::uint8_t { never_learns, own_randomness, forgets_state };

class Flawed final : public Builder {
 public:
  explicit Flawed(Flaw flaw) : flaw_(flaw) {}

  std::string name() const override { return "flawed"; }
  Subnetwork build(BuildContext& context) const override {
    const std::string path = flaw_ == Flaw::own_randomness ? std::to_string(++builds_) : "out";
    return {.logits = dense(context.dense_features(), 1, path, {.zero = flaw_ == Flaw::never_learns})};
  }
  TrainOpSpec train_op(TrainContext& context) const override {
    TrainOpSpec spec =
        minimize(context, context.loss(), Sgd{.learning_rate = flaw_ == Flaw::never_learns ? -1e-4 : 0.1});
    if (flaw_ == Flaw::forgets_state) spec.op = std::make_unique<Forgetful>(std::move(spec.op));
    return spec;
  }

 private:
  struct Forgetful final : TrainOp {
    explicit Forgetful(std::unique_ptr<TrainOp> op) : inner(std::move(op)) {}
    double step(const Progress& progress) override { return inner->step(progress); }
    void save() override {}
    void restore() override {}
    bool archive(Archive& /*state*/) override { return true; }
    std::unique_ptr<TrainOp> inner;
  };

  Flaw flaw_;
  mutable int builds_ = 0;
};

BOOST_AUTO_TEST_SUITE(conformance)

BOOST_AUTO_TEST_CASE(every_built_in_builder_conforms) {
  const Registry registry = built_in_registry();
  std::set<std::string> covered{"saved_model"};
  for (const char* yaml :
       {"{type: linear, max_steps: 60}",
        ("{type: dnn, hidden: 16, dropout: 0.2, averaging: 0.1, patience: 2, max_steps: 60, "
         "optimizer: {learning_rate: 0.01}}"),
        "{type: cnn, max_steps: 24, batch_size: 32}",
        ("{type: boosted_trees, row_fraction: 0.8, column_fraction: 0.7, generated_features: 3, "
         "one_hot_levels: 0, patience: 2, max_steps: 20}"),
        "{type: forest, max_steps: 10}", "{type: additive, waves: 2}",
        "{type: tabm, members: 2, hidden: 8, target_bins: 4, max_steps: 40, batch_size: 32}",
        "{type: derived_features, formulas: 3, target_means: 3, builder: {type: linear, max_steps: 60}}",
        "{type: subset, rows: 200, columns: 2, builder: {type: linear, max_steps: 60}}",
        "{type: resampled, bootstrap: true, builder: {type: boosted_trees, max_steps: 10}}"}) {
    BOOST_TEST_INFO(yaml);
    const Setting setting = parse_yaml(yaml, "test");
    BOOST_TEST(failures_of(check_builder(*registry.make(Choice<Builder>{setting}))) == "");
    covered.insert(setting["type"].text());
  }
  BOOST_TEST(covered.size() == registry.types(Builder::kind).size());
}

BOOST_FIXTURE_TEST_CASE(a_saved_model_conforms, Scratch) {
  const Registry registry = built_in_registry();
  const Problem problem = sample_problem(Task::multiclass, false);
  const Spec spec = resolve_spec(
      parse_yaml(
          "{data: {train: x}, head: {target: y}, generator: {type: pool, candidates: [{type: linear, max_steps: 60}]}}",
          "test"),
      registry);
  Observer silent;
  const Estimator estimator(problem, make_components(spec, registry), spec.search, 0, silent);
  SearchState state = estimator.initialize();
  estimator.next(state);
  save_model(assemble_model(problem, state.best.ensemble, state), path("old.adanet"));
  const auto builder =
      registry.make(Choice<Builder>{with_type("saved_model", Setting::Map{{"file", path("old.adanet")}})});
  BOOST_TEST(failures_of(check_builder(*builder, problem)) == "");
}

BOOST_AUTO_TEST_CASE(each_flaw_fails_its_check) {
  const Problem problem = sample_problem(Task::regression, false);
  BOOST_TEST(mentions(failures_of(check_builder(Flawed(Flaw::never_learns), problem)), {"trains", "no better"}));
  BOOST_TEST(mentions(failures_of(check_builder(Flawed(Flaw::own_randomness), problem)), {"repeats", "second run"}));
  BOOST_TEST(failures_of(check_builder(Flawed(Flaw::forgets_state), problem)).starts_with("resumes"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
