#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/base/archive.h"
#include "adanet/debug/debugger.h"
#include "adanet/debug/store_writer.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

using namespace debug;
using Steps = std::vector<std::int64_t>;
using Names = std::set<std::string>;

/// A made-up job whose tensors a test sets by hand.
struct Job {
  explicit Job(const Config& config) : debugger(config, scratch.path()) {}
  explicit Job(std::string_view json) : debugger(read_config(scratch.write("config.json", json)), scratch.path()) {}

  void observe(Mode mode, std::int64_t step, float loss) {
    std::vector<Watched> tensors{{heldout_loss_name, {}, {&loss, 1}}};
    if (mode == Mode::train) {
      tensors = {{"activations/relu", {2, 2}, activations, true},
                 {loss_name, {}, {&loss, 1}},
                 {"gradients/layer/weights", {2, 2}, gradient},
                 {"gradients/layer/bias", {1}, bias},
                 {"layer/weights", {2, 2}, weights},
                 {"layer/bias", {1}, bias}};
    }
    const auto look = [&] {
      ++looks;
      return std::span<const Watched>(tensors);
    };
    for (const std::string& warning : recorder.observe({mode, step, loss, look})) warnings.push_back(warning);
  }

  /// Evaluates after every fourth step.
  void train(std::int64_t steps) {
    for (std::int64_t step = 0; step < steps; ++step) {
      observe(Mode::train, step, 1);
      if (step % 4 == 3) observe(Mode::eval, step, 2);
    }
  }

  Steps steps_of(const std::string& name) const {
    Steps steps;
    for (const SavedTensor& tensor : store.read(name)) steps.push_back(tensor.step);
    return steps;
  }

  Scratch scratch;
  Debugger debugger;
  Recorder recorder{debugger, "t0_net", 0};
  TensorStore store{scratch.path("t0_net")};
  std::vector<float> activations{1, 0, 0, 2};
  std::vector<float> gradient{1, 1, 1, 1};
  std::vector<float> weights{-4, 3, 0, -1};
  std::vector<float> bias{0};
  std::vector<std::string> warnings;
  int looks = 0;
};

Steps loss_steps(std::string_view json) {
  Job job(json);
  job.train(12);
  return job.steps_of(loss_name);
}

BOOST_AUTO_TEST_SUITE(debugging)

BOOST_AUTO_TEST_CASE(built_in_collections_group_tensors_by_their_names) {
  Job job(R"({"include_collections": ["losses", "weights", "biases", "gradients", "activations", "all"]})");
  job.train(4);
  const SavedCollections collections = job.store.collections();
  BOOST_TEST(collections.at("losses").names == (Names{"loss", "heldout_loss"}));
  BOOST_TEST(collections.at("weights").names == Names{"layer/weights"});
  BOOST_TEST(collections.at("biases").names == Names{"layer/bias"});
  BOOST_TEST(collections.at("gradients").names == (Names{"gradients/layer/weights", "gradients/layer/bias"}));
  BOOST_TEST(collections.at("activations").names == Names{"activations/relu"});
  BOOST_TEST(collections.at("all").names.size() == 7U);
  BOOST_TEST(job.store.names() == collections.at("all").names);
}

BOOST_AUTO_TEST_CASE(only_included_collections_are_saved_and_patterns_are_not_anchored) {
  Job job(R"({"include_collections": ["mine"],
              "collections": {"mine": {"include_regex": ["yer/b"]}, "other": {"include_regex": ["loss"]}}})");
  job.train(1);
  BOOST_TEST(job.store.names() == (Names{"gradients/layer/bias", "layer/bias"}));
  BOOST_TEST(job.store.collections().at("mine").patterns == std::vector<std::string>{"yer/b"});
}

BOOST_AUTO_TEST_CASE(a_schedule_is_an_interval_between_two_steps_plus_listed_steps) {
  BOOST_TEST(loss_steps("{}") == Steps{0});
  BOOST_TEST(loss_steps(R"({"save_interval": 3, "start_step": 1, "end_step": 9})") == (Steps{3, 6}));
  BOOST_TEST(loss_steps(R"({"save_interval": 5, "end_step": 6, "save_steps": [7, 5]})") == (Steps{0, 5, 7}));
  BOOST_TEST(loss_steps(R"({"save_steps": [2]})") == Steps{2});
}

BOOST_AUTO_TEST_CASE(a_narrower_schedule_overrides_a_wider_one_key_by_key) {
  BOOST_TEST(loss_steps(R"({"save_interval": 1, "start_step": 2, "train": {"save_interval": 5}})") == (Steps{5, 10}));
  BOOST_TEST(loss_steps(R"({"train": {"save_interval": 5, "end_step": 8},
                            "collections": {"losses": {"save_interval": 3}}})") == (Steps{0, 3, 6}));
  BOOST_TEST(loss_steps(R"({"collections": {"losses": {"save_interval": 3, "train": {"save_interval": 7}}}})") ==
             (Steps{0, 7}));
}

BOOST_AUTO_TEST_CASE(evaluations_count_their_own_steps_and_share_a_steps_file) {
  Job job(R"({"save_interval": 11, "eval": {"save_interval": 2}})");
  job.train(12);
  BOOST_TEST(job.steps_of(heldout_loss_name) == (Steps{3, 11}));
  const std::vector<SavedTensor> last = job.store.read(11);
  BOOST_REQUIRE(last.size() == 2U);
  BOOST_TEST((last[0].mode == Mode::train && last[0].mode_step == 11 && last[0].values == std::vector{1.F}));
  BOOST_TEST((last[1].mode == Mode::eval && last[1].mode_step == 2 && last[1].values == std::vector{2.F}));
}

BOOST_AUTO_TEST_CASE(tensors_are_fetched_only_when_something_looks) {
  Job job(R"({"save_interval": 6, "eval": {"end_step": 0}, "rules": []})");
  job.train(12);
  BOOST_TEST(job.looks == 2);
}

BOOST_AUTO_TEST_CASE(reductions_stand_in_for_a_tensor) {
  Job job(R"({"include_collections": ["weights", "losses", "biases"], "collections": {"biases": {"reductions": []}},
              "reductions": ["min", "max", "mean", "std", "l1", "l2",
                             "abs_min", "abs_max", "abs_mean", "abs_std", "abs_l1", "abs_l2"]})");
  job.train(1);
  std::vector<double> values;
  for (const char* name : names_of(Reduction())) {
    values.push_back(job.store.read(std::string("layer/weights/") + name).at(0).values.at(0));
  }
  BOOST_TEST(near(values, {-4, 3, -0.5, 2.5, 8, std::sqrt(26), 0, 4, 2, std::sqrt(2.5), 8, std::sqrt(26)}));
  const Names names = job.store.names();
  BOOST_TEST((names.size() == 14 && names.contains("loss") && names.contains("layer/bias")));
  BOOST_TEST(std::isnan(reduce(Reduction::max, std::vector{1.F, not_a_number})));
}

BOOST_AUTO_TEST_CASE(a_resumed_job_replaces_only_its_own_later_steps) {
  Job job(R"({"save_interval": 1})");
  job.train(4);
  Archive checkpoint;
  job.recorder.archive(checkpoint);
  job.observe(Mode::train, 4, 1);
  job.observe(Mode::train, 5, 1);
  add_tensors(job.scratch.path("t0_net"), {SavedTensor{.name = "other", .step = 4, .fold = 1, .values = {0}}});

  Recorder resumed(job.debugger, "t0_net", 0);
  Archive loading(checkpoint.bytes());
  resumed.archive(loading);
  const std::vector<Watched> tensors{{heldout_loss_name, {}, job.bias}};
  resumed.observe({Mode::eval, 4, 0, [&] { return std::span(tensors); }});
  BOOST_TEST(job.store.steps() == (Steps{0, 1, 2, 3, 4}));
  BOOST_TEST(job.steps_of(loss_name) == (Steps{0, 1, 2, 3}));
  BOOST_TEST(job.steps_of("other") == Steps{4});
  BOOST_TEST(job.store.read(4).at(0).mode_step == 1);
}

BOOST_AUTO_TEST_CASE(a_failure_to_save_is_one_warning) {
  Job job(R"({"save_interval": 1})");
  job.scratch.write("t0_net", "a file in the folder's place");
  job.train(4);
  BOOST_REQUIRE(job.warnings.size() == 1U);
  BOOST_TEST(mentions(job.warnings[0], {"saves no more tensors", "t0_net"}));
}

BOOST_AUTO_TEST_CASE(a_faulty_configuration_is_refused_with_the_cause) {
  const auto refused = [](std::string_view json, std::initializer_list<std::string_view> parts) {
    return refuses([&] { const Job job(json); }, parts);
  };
  BOOST_TEST(refused("{", {"config.json"}));
  BOOST_TEST(refused(R"({"save_intervall": 2})", {"config.json", "save_interval'"}));
  BOOST_TEST(refused(R"({"include_collections": ["weigths"]})", {"no collection 'weigths'", "'weights'"}));
  BOOST_TEST(refused(R"({"collections": {"a": {"include_regex": ["("]}}})", {"'(' is not a regular expression"}));
  BOOST_TEST(refused(R"({"rules": [{"type": "dead_relus"}]})", {"dead_relu'"}));
  BOOST_TEST(refuses([] { const Job job(Config{.saving = {.schedule = {.save_interval = 0}}}); }, {"save_interval"}));
}

BOOST_AUTO_TEST_CASE(the_non_finite_rule_names_the_first_faulty_tensor_and_stops) {
  Job job(Config{});
  job.weights[0] = 3e38F;
  job.train(3);
  job.gradient[3] = std::numeric_limits<float>::infinity();
  job.weights[3] = not_a_number;
  BOOST_TEST(refuses<RuleTripped>([&] { job.observe(Mode::train, 3, 1); },
                                  {"non_finite", "step 3", "'gradients/layer/weights' holds an infinity"}));
}

BOOST_AUTO_TEST_CASE(a_vanished_gradient_is_warned_of_once) {
  Job job(Config{.rules = {VanishingGradient{.every = 2}}});
  job.train(3);
  BOOST_TEST(job.warnings.empty());
  job.gradient.assign(4, -1e-8F);
  job.train(9);
  BOOST_REQUIRE(job.warnings.size() == 1U);
  BOOST_TEST(mentions(job.warnings[0], {"vanishing_gradient", "step 2", "'gradients/layer/weights'", "1e-08"}));
}

BOOST_AUTO_TEST_CASE(a_relu_is_dead_if_it_is_zero_in_every_row) {
  Job job(Config{.rules = {DeadRelu{.action = Action::stop, .every = 1, .threshold = 0.5}}});
  job.train(2);
  job.activations = {1, 0, 2, 0};
  BOOST_TEST(refuses<RuleTripped>([&] { job.train(2); }, {"step 1", "'activations/relu' has 1 dead units of 2"}));
}

BOOST_AUTO_TEST_CASE(a_loss_must_fall_from_window_to_window) {
  Job job(Config{.rules = {LossNotFalling{.window = 2, .patience = 2}}});
  std::int64_t step = 0;
  for (const float loss : {9, 7, 8, 8, 3, 9, 6, 6, 5, 8, 1, 1}) job.observe(Mode::train, step++, loss);
  BOOST_REQUIRE(job.warnings.size() == 1U);
  BOOST_TEST(mentions(job.warnings[0], {"step 9", "'loss' has not fallen from 6 in 4 steps"}));
}

BOOST_AUTO_TEST_CASE(overfitting_needs_the_training_loss_to_fall_as_the_heldout_loss_rises) {
  const auto warnings = [](const std::vector<float>& training, const std::vector<float>& heldout) {
    Job job(Config{.rules = {Overfitting{.patience = 2}}});
    for (std::int64_t step = 0; step < std::ssize(training); ++step) {
      job.observe(Mode::train, step, training[step]);
      job.observe(Mode::eval, step, heldout[step]);
    }
    return job.warnings;
  };
  BOOST_TEST(mentions(warnings({4, 3, 2, 1}, {5, 4, 5, 6}).at(0), {"step 3", "'heldout_loss' has risen from 4 to 6"}));
  BOOST_TEST(warnings({4, 3, 4, 5}, {5, 4, 5, 6}).empty());
  BOOST_TEST(warnings({4, 3, 2, 1}, {4, 5, 4.1F, 5}).empty());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
