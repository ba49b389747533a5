#include <boost/test/unit_test.hpp>
#include <cstdlib>

#include "adanet/options/json.h"
#include "tests/cli/program.h"

namespace adanet::testing {
namespace {

const std::string every_fifty = R"({"save_interval": 50, "include_collections": ["losses", "weights"]})";

/// Sets ADANET_DEBUG_CONFIG while it lives.
struct ConfigInEnvironment {
  explicit ConfigInEnvironment(const std::string& file) { setenv("ADANET_DEBUG_CONFIG", file.c_str(), 1); }
  ConfigInEnvironment(const ConfigInEnvironment&) = delete;
  ConfigInEnvironment& operator=(const ConfigInEnvironment&) = delete;
  ~ConfigInEnvironment() { unsetenv("ADANET_DEBUG_CONFIG"); }
};

BOOST_FIXTURE_TEST_SUITE(tensors_command, Program)

BOOST_AUTO_TEST_CASE(it_lists_tensors_and_shows_one) {
  train("amount", "--set 'debug=" + every_fifty + "'");
  BOOST_TEST(mentions(succeed("tensors run").out, {"t0_linear", "logits/weights", "[6, 1]", "4, from 0 to 150"}));
  BOOST_TEST(parse_json(succeed("tensors run --json").out).items().size() == 3U);
  BOOST_TEST(mentions(succeed("tensors run heldout_loss").out, {"99", "eval"}));

  const Setting::List saved = parse_json(succeed("tensors run t0_linear/logits/weights --json").out).items();
  BOOST_REQUIRE(saved.size() == 8U);
  BOOST_TEST((saved[3]["step"].integer() == 50 && saved[3]["fold"].integer() == 1));
  BOOST_TEST(saved[3]["values"].items().size() == 6U);

  BOOST_TEST(rejects("tensors run logits/weigths", {"'logits/weigths'", "'logits/weights'"}));
  BOOST_TEST(rejects("tensors nowhere", {"nowhere is not a run folder"}));

  write("run/tensors/t0_linear/events/000000000050/fold_0.tfevents", "not an event file at all");
  const Outcome partly = succeed("tensors run logits/weights --json");
  BOOST_TEST(parse_json(partly.out).items().size() == 7U);
  BOOST_TEST(mentions(partly.err, {"000000000050/fold_0.tfevents is damaged", "skipped"}));
}

BOOST_AUTO_TEST_CASE(it_says_when_no_pattern_matched) {
  train("flag", "--set 'debug={include_regex: [nothing]}'");
  BOOST_TEST(rejects("tensors run", {"no included collection matched"}));
}

BOOST_AUTO_TEST_CASE(the_spec_and_the_environment_save_the_same_and_neither_changes_the_model) {
  train("flag", "--set summaries=false");
  const std::string model = read("run/model.adanet");
  BOOST_TEST((!has("run/tensors") && !has("run/tensorboard")));
  BOOST_TEST(rejects("tensors run", {"no saved tensors", "debug"}));

  train("flag", "--set 'debug=" + every_fifty + "'");
  const std::string from_spec = succeed("tensors run logits/weights --json").out;
  BOOST_TEST((read("run/model.adanet") == model));

  const ConfigInEnvironment config(write("debug.json", every_fifty));
  train("flag");
  BOOST_TEST(succeed("tensors run logits/weights --json").out == from_spec);
  BOOST_TEST((read("run/model.adanet") == model));

  write("debug.json", R"({"save_interval": 0})");
  BOOST_TEST(rejects("search quick.yaml --out other", {"ADANET_DEBUG_CONFIG", "debug.json", "save_interval"}));
  BOOST_TEST(!has("other"));
}

BOOST_AUTO_TEST_CASE(an_absurd_learning_rate_is_named_and_the_search_goes_on) {
  const Outcome outcome =
      train("amount",
            "--set 'debug={}' --set 'generator.candidates=[linear, {type: dnn, name: wild, optimizer: {type: sgd, "
            "learning_rate: 1e30}}]'");
  BOOST_TEST(mentions(outcome.err, {"t0_wild is disqualified", "non_finite tripped at step 1", "'activations/affine"}));
  BOOST_TEST(mentions(succeed("inspect run").out, {"t0_linear"}));
}

BOOST_AUTO_TEST_CASE(summaries_that_cannot_be_written_cost_one_warning) {
  train("flag");
  std::filesystem::remove_all(path("run/tensorboard"));
  write("run/tensorboard", "a file in the folder's place");
  const std::string warnings = succeed("search quick.yaml --out run --quiet --set search.max_iterations=2").err;
  BOOST_TEST(mentions(warnings, {"summaries are lost", "run/tensorboard"}));
  BOOST_TEST(warnings.find("are lost") == warnings.rfind("are lost"));
  BOOST_TEST(has("run/architecture-1.json"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
