#include "subnetworks/job/debug_hook.h"

#include <fmt/format.h>

#include <boost/test/unit_test.hpp>

#include "adanet/debug/debugger.h"
#include "adanet/events/run.h"
#include "subnetworks/job/job.h"
#include "subnetworks/networks/dnn.h"
#include "subnetworks/trees/boosted_trees.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"
#include "tests/support/problems.h"
#include "tests/support/scratch.h"

namespace adanet::testing {
namespace {

using namespace debug;
using Names = std::set<std::string>;
using Dimensions = std::vector<std::size_t>;

DnnOptions ten_steps() { return {.hidden = {4}, .training = {.batch_size = 8, .stopping = {.max_steps = 10}}}; }

struct Session {
  JobResult run(const Builder& builder, std::size_t fold = 0) {
    const FrozenEnsemble none;
    JobRequest request{builder, problem, none};
    request.fold = fold;
    request.services.warn = [this](const std::string& warning) { warnings.push_back(warning); };
    if (hook) request.services.hooks = {hook};
    return run_job(request);
  }

  DebugHook& watch(const Config& config) { return *(hook = std::make_shared<DebugHook>(config, scratch.path())); }
  DebugHook& watch_json(std::string_view json) { return watch(read_config(scratch.write("debug.json", json))); }

  /// Ten steps, saved at every second, leave five folders with one file and one float in each.
  void check_known_values(const std::vector<std::string>& listing_collections) {
    run(Dnn(ten_steps()));
    const auto folders = events::sorted_entries(scratch.path("t0_dnn/events"));
    BOOST_REQUIRE(folders.size() == 5U);
    for (std::int64_t i = 0; i < 5; ++i) {
      BOOST_TEST(folders[i].filename().string() == fmt::format("00000000000{}", 2 * i));
      const auto files = events::sorted_entries(folders[i]);
      BOOST_REQUIRE(files.size() == 1U);
      BOOST_TEST(files[0].extension().string() == ".tfevents");
      const std::vector<SavedTensor> tensors = store.read(2 * i);
      BOOST_REQUIRE(tensors.size() == 1U);
      BOOST_TEST(std::span(tensors[0].values).size_bytes() == 4U);
    }
    for (const std::string& name : listing_collections) BOOST_TEST(store.collections().at(name).names == Names{"loss"});
  }

  Problem problem = sum_problem(60, 2);
  Scratch scratch;
  TensorStore store{scratch.path("t0_dnn")};
  std::shared_ptr<DebugHook> hook;
  std::vector<std::string> warnings;
};

BOOST_FIXTURE_TEST_SUITE(debug_hook, Session)

BOOST_AUTO_TEST_CASE(known_values_hold_for_a_pattern_added_to_the_collection) {
  watch({.saving = {.schedule = {.save_interval = 2}}}).include("default", "loss");
  check_known_values({"default"});
}

BOOST_AUTO_TEST_CASE(known_values_hold_for_include_regex_with_no_collections) {
  watch({.saving = {{"loss"}, {.save_interval = 2}}, .include_collections = std::vector<std::string>()});
  check_known_values({"default"});
}

BOOST_AUTO_TEST_CASE(known_values_hold_when_a_second_collection_matches) {
  watch({.saving = {{"loss"}, {.save_interval = 2}}}).include("second", "^lo.s");
  check_known_values({"default", "second"});
}

BOOST_AUTO_TEST_CASE(known_values_hold_from_json) {
  Session through_collection;
  through_collection.watch_json(R"({"save_interval": 2, "collections": {"default": {"include_regex": ["loss"]}}})");
  through_collection.check_known_values({"default"});

  Session through_hook;
  through_hook.watch_json(R"({"save_interval": 2, "include_regex": ["loss"], "include_collections": []})");
  through_hook.check_known_values({"default"});

  watch_json(R"({"save_interval": 2, "include_regex": ["loss"], "include_collections": ["second"],
                 "collections": {"second": {"include_regex": ["^lo.s"]}}})");
  check_known_values({"default", "second"});
}

BOOST_AUTO_TEST_CASE(saved_weights_move_by_the_saved_gradients_and_end_as_the_models) {
  watch_json(R"({"save_interval": 1, "include_collections": ["weights", "gradients", "activations"]})");
  DnnOptions options = ten_steps();
  options.training.optimizer = Sgd{.learning_rate = 0.125};
  const JobResult result = run(Dnn(options));

  const auto weights = store.read("hidden_1/weights");
  const std::vector<float> gradient = store.read("gradients/hidden_1/weights").at(9).values;
  BOOST_TEST(weights.at(9).dimensions == (Dimensions{3, 4}));
  std::vector<double> expected = doubles(weights.at(8).values);
  for (std::size_t i = 0; i < expected.size(); ++i) expected[i] -= 0.125 * gradient.at(i);
  BOOST_TEST(near(weights.at(9).values, expected));
  BOOST_TEST(near(*result.model.graph.parameters().at("t0_dnn/fold_0/hidden_1/weights").values, expected));
  BOOST_TEST(store.read(0).at(0).name.starts_with("activations/"));
  BOOST_TEST(store.read(0).at(0).dimensions == (Dimensions{8, 4}));
}

BOOST_AUTO_TEST_CASE(each_fold_saves_its_own_heldout_metrics) {
  watch_json(R"({"eval_interval": 5})");
  run(Dnn(ten_steps()), 0);
  const JobResult second = run(Dnn(ten_steps()), 1);
  const std::vector<Row>& rows = problem.splits.folds[1].heldout;
  double squares = 0;
  for (std::size_t i = 0; i < rows.size(); ++i)
    squares += std::pow(second.outputs(i, 0) - problem.data.labels(rows[i], 0), 2);

  const auto losses = store.read("metrics/average_loss");
  BOOST_REQUIRE(losses.size() == 4U);
  BOOST_TEST((losses[3].step == 9 && losses[3].fold == 1 && losses[3].mode == Mode::eval && losses[3].mode_step == 1));
  BOOST_TEST(near(losses[3].values, {squares / static_cast<double>(rows.size())}));
  BOOST_TEST(events::sorted_entries(scratch.path("t0_dnn/events/000000000009")).size() == 2U);
}

BOOST_AUTO_TEST_CASE(the_heldout_loss_is_on_the_scale_of_the_training_loss) {
  problem.schema.targets[0].scale = 10;
  problem.head = make_head(problem.schema.targets);
  watch_json(R"({"eval_interval": 10})");
  run(Dnn(ten_steps()));
  BOOST_TEST(near(store.read("heldout_loss").at(0).values, {store.read("metrics/average_loss").at(0).values[0] / 100}));
}

BOOST_AUTO_TEST_CASE(watching_everything_changes_no_model_and_a_missing_value_is_no_fault) {
  problem.schema.features[0].has_missing = true;
  for (std::size_t row = 0; row < 60; row += 3) problem.data.features(row, 0) = not_a_number;
  DnnOptions options = ten_steps();
  options.dropout = 0.2;
  options.training.averaging = 0.5;
  const Dnn network(options);
  BoostedTreesOptions boosting;
  boosting.stopping.max_steps = 10;
  const BoostedTrees trees(boosting);
  const Matrix network_alone = run(network).outputs;
  const Matrix trees_alone = run(trees).outputs;
  watch_json(R"({"save_interval": 1, "eval_interval": 1, "include_collections": ["all"]})");
  BOOST_CHECK(run(network).outputs == network_alone);
  BOOST_CHECK(run(trees).outputs == trees_alone);
  BOOST_TEST(TensorStore::all_in(scratch.path()).at("t0_boosted_trees").read("heldout_loss").size() == 10U);
}

BOOST_AUTO_TEST_CASE(relus_killed_by_a_high_rate_are_warned_of) {
  watch({.rules = {DeadRelu{.every = 1}, VanishingGradient{.every = 1}}});
  DnnOptions options = ten_steps();
  options.hidden = {4, 4};
  run(Dnn(options));
  BOOST_TEST(warnings.empty());
  options.training.optimizer = Adam{.learning_rate = 100};
  run(Dnn(options));
  BOOST_REQUIRE(warnings.size() == 2U);
  BOOST_TEST(mentions(warnings[0], {"t0_dnn", "dead_relu", "'activations/", "4 dead units of 4"}));
  BOOST_TEST(mentions(warnings[1], {"vanishing_gradient", "'gradients/hidden_1/weights'"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
