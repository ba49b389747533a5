#include <boost/test/unit_test.hpp>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/layers.h"
#include "adanet/graph/ops.h"
#include "subnetworks/generators/layerwise.h"
#include "subnetworks/job/frozen_inputs.h"
#include "subnetworks/job/job.h"
#include "subnetworks/minimize.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/problems.h"
#include "tests/support/scripted.h"

namespace adanet::testing {
namespace {

struct Diary final : Hook {
  std::string text;
  std::int64_t stop_at = -1;

  void begin(HookContext& job) override { text += "begin of " + std::to_string(job.max_steps); }
  void before_step(HookContext& job) override { text += " <" + std::to_string(job.context.step()); }
  void after_step(HookContext& job) override {
    text += " " + std::to_string(job.step) + ">";
    job.stop_requested = job.step == stop_at;
  }
  void end(HookContext& job) override { text += job.heldout_loss.value_or(1) < 0.02 ? " good end" : " bad end"; }
};

/// A linear model on whatever `make` builds.
class Custom final : public Builder {
 public:
  explicit Custom(std::function<Subnetwork(BuildContext&)> make) : make_(std::move(make)) {}

  std::string name() const override { return "custom"; }
  Subnetwork build(BuildContext& context) const override { return make_(context); }
  TrainOpSpec train_op(TrainContext& context) const override {
    cached = compute_frozen_inputs(context, context.loss()).nodes.size();
    return minimize(context, context.loss(), Sgd{.learning_rate = 0.1}, {.stopping = {.max_steps = 200}});
  }

  mutable std::size_t cached = 0;

 private:
  std::function<Subnetwork(BuildContext&)> make_;
};

struct Jobs {
  Problem problem = sum_problem(300, 2);
  FrozenEnsemble previous;
  std::size_t iteration = 0;
  std::size_t cache_bytes = 1'000'000;

  JobResult run(const Builder& builder, std::size_t fold = 0) const {
    return run_job({.builder = builder,
                    .problem = problem,
                    .previous_ensemble = previous,
                    .iteration = iteration,
                    .fold = fold,
                    .max_iteration_steps = 2,
                    .cache_bytes = cache_bytes});
  }

  void add_member(const Builder& builder, double weight) {
    std::array jobs{run(builder, 0), run(builder, 1)};
    previous.members.push_back(join_folds(builder.name(), iteration++, jobs));
    previous.mixture.weights.emplace_back(weight);
  }

  static std::vector<double> coefficients(const JobResult& job) {
    return doubles(predict(job.model.graph, job.model.logits, Matrix{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}).flat());
  }
};

BOOST_AUTO_TEST_SUITE(what_builders_are_given)

BOOST_FIXTURE_TEST_CASE(hooks_hear_of_every_step_and_chief_hooks_only_on_the_first_fold, Jobs) {
  const auto hook = std::make_shared<Diary>();
  const auto chief = std::make_shared<Diary>();
  const auto builder = scripted({.hooks = {hook}, .chief_hooks = {chief}});
  run(*builder, 1);
  BOOST_TEST(hook->text == "begin of 2 <0 1> <1 2> good end");
  BOOST_TEST(chief->text == "");
  run(*builder, 0);
  BOOST_TEST(chief->text == "begin of 2 <0 1> <1 2> good end");
}

BOOST_FIXTURE_TEST_CASE(a_hook_can_stop_its_job, Jobs) {
  const auto hook = std::make_shared<Diary>();
  hook->stop_at = 3;
  const JobResult result = run(*scripted({.stopping = {.max_steps = 50}, .hooks = {hook}}));
  BOOST_TEST(result.steps == 3);
  BOOST_CHECK(result.stop_reason == StopReason::hook);
}

BOOST_FIXTURE_TEST_CASE(a_residual_candidate_learns_what_the_ensemble_lacks_with_or_without_a_cache, Jobs) {
  add_member(*scripted({.coefficients = {1, 0, 1}}), 0.5);
  const Custom correction([](BuildContext& context) {
    return Subnetwork{.logits = dense(context.features(), 1, "out"), .residual = true};
  });
  const JobResult cached = run(correction);
  BOOST_TEST(correction.cached == 1);
  BOOST_TEST(near(coefficients(cached), {0.5, 1, -0.5}, 0.04));
  cache_bytes = 0;
  BOOST_CHECK(run(correction).outputs == cached.outputs);
  BOOST_TEST(correction.cached == 0);
}

BOOST_FIXTURE_TEST_CASE(a_frozen_layer_is_the_same_folds_and_never_changes, Jobs) {
  add_member(*scripted({.on_step =
                            [](const Script::Step& step) {
                              return step.coefficients[0] = static_cast<float>(1 + step.fold);
                            }}),
             1);
  const Custom reader([](BuildContext& context) {
    const Value frozen = context.frozen_layer(*context.previous_ensemble().members[0], "logits");
    return Subnetwork{.logits = dense(frozen, 1, "out")};
  });
  const JobResult result = run(reader, 1);
  BOOST_TEST(near(*result.model.graph.parameters().at("t0_scripted/fold_1/coefficients").values, {2, 1, 0}));
  BOOST_TEST(!result.model.graph.parameters().contains("t0_scripted/fold_0/coefficients"));
}

BOOST_FIXTURE_TEST_CASE(what_is_only_for_training_steers_it_but_is_not_saved, Jobs) {
  const JobResult result = run(Custom([](BuildContext& context) {
    const Value x = context.features();
    return Subnetwork{.logits = dense(context.if_training(x * 2.F, x), 1, "out")};
  }));
  BOOST_TEST(near(coefficients(result), {0.5, 0.5, 0}, 0.04));
  BOOST_TEST(result.model.graph.nodes().size() == 4);
}

BOOST_FIXTURE_TEST_CASE(layerwise_layers_read_the_frozen_layer_below, Jobs) {
  const Layerwise generator({.layer_size = 5, .initial_num_layers = 1});
  add_member(*generator.generate({.previous_ensemble = previous}).at(0), 1);
  const Builders builders = generator.generate({.previous_ensemble = previous});
  BOOST_TEST(builders.at(0)->name() == "1_layer_dnn");
  const JobResult deeper = run(*builders.at(1));
  BOOST_TEST(deeper.residual);
  const Parameters& parameters = deeper.model.graph.parameters();
  BOOST_TEST(parameters.at("t1_2_layer_dnn/fold_0/hidden_2/weights").values->size() == (5 + 5) * 5);
  BOOST_TEST(parameters.contains("t0_1_layer_dnn/fold_0/hidden_1/weights"));
  BOOST_TEST(!parameters.contains("t0_1_layer_dnn/fold_0/logits/weights"));
}

BOOST_AUTO_TEST_CASE(only_training_may_look_across_the_batch) {
  const Problem table = sum_problem(200, 1);
  const FrozenEnsemble none;
  const auto centred = [](bool when_predicting) {
    return Custom([=](BuildContext& context) {
      const Value x = context.features();
      const Value inputs = context.if_training(x - mean(x, 0), when_predicting ? x - mean(x, 0) : x);
      return Subnetwork{.logits = dense(inputs, 1, "logits")};
    });
  };
  BOOST_TEST(run_job({centred(false), table, none}).heldout_loss.value() < 0.1);
  BOOST_TEST(refuses<GraphError>([&] { run_job({centred(true), table, none}); }, {"mixes the rows of a batch"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
