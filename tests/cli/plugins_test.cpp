#include <boost/test/unit_test.hpp>
#include "adanet/options/json.h"
#include "tests/cli/program.h"

namespace adanet::testing {
namespace {

BOOST_AUTO_TEST_SUITE(plugins)

BOOST_FIXTURE_TEST_CASE(a_plugin_beside_the_spec_adds_every_kind_of_type, Program) {
  write("specs/train.csv", sample_csv("amount", 200));
  std::filesystem::copy(library("every_kind"), path("specs/libmine.so"));
  write("specs/all.yaml",
        "plugins: [libmine.so]\ndata: {train: train.csv}\nhead: {type: amount_head}\nvalidation: {folds: "
        "3}\ngenerator: twins\nensemblers: halves\nhooks: stop_at_seven\nmetrics: answer\nsearch: {max_iterations: 1, "
        "strategies: newest}\n");
  succeed("search specs/all.yaml --out run --plugin specs/libmine.so");

  const Setting entry = parse_json(read("run/architecture-0.json"))["leaderboard"].items().at(0);
  BOOST_TEST(entry["name"].text() == "t0_newest_halves");
  BOOST_TEST(entry["metrics"]["answer"].number() == 42);
  const Setting report = parse_json(read("run/reports.json"))["reports"].items().at(1);
  BOOST_TEST(report["included_in_final_ensemble"].flag());
  BOOST_TEST(report["attributes"]["steps"].integer() == 7);
  BOOST_TEST(report["attributes"]["mood"].text() == "fine");
  BOOST_TEST(near(report["metrics"]["fold"].number(), 1));
  BOOST_TEST(read("run/assets/t0_castor/fold_2/fold.txt") == "2");

  BOOST_TEST(table_from("predict run specs/train.csv").rows() == 200);
  BOOST_TEST(rejects("evaluate run specs/train.csv", {"--plugin"}));
  BOOST_TEST(mentions(succeed("evaluate run specs/train.csv --plugin specs/libmine.so").out, {"answer"}));
}

BOOST_FIXTURE_TEST_CASE(a_plugins_options_are_listed_and_validated, Program) {
  const std::string flag = " --plugin " + library("every_kind");
  BOOST_TEST(mentions(succeed("options plain" + flag).out, {"throws_in", "constructor"}));
  prepare("flag");
  BOOST_TEST(
      rejects("search quick.yaml --out run --set 'generator.candidates=[{type: plain, throws_on: build}]'" + flag,
              {"throws_on", "throws_in"}));
}

BOOST_FIXTURE_TEST_CASE(a_plugin_that_throws_loses_only_its_own_candidate, Program) {
  const Outcome outcome =
      train("flag", "--plugin " + library("every_kind") +
                        " --set 'generator.candidates=[{type: plain, name: a, throws_in: constructor}, {type: plain, "
                        "name: b, throws_in: hparams}, {type: plain, name: c, throws_in: build}, plain]'");
  BOOST_TEST(
      mentions(outcome.err, {"t0_a is disqualified: trouble in constructor", "t0_b is disqualified: trouble in hparams",
                             "t0_c is disqualified: trouble in build"}));
  BOOST_TEST(mentions(outcome.out, {"t0_plain"}));
}

BOOST_FIXTURE_TEST_CASE(a_library_that_cannot_serve_is_refused_with_the_cause, Program) {
  BOOST_TEST(rejects("options --plugin libabsent.so", {"libabsent.so", "No such file"}));
  BOOST_TEST(rejects("options --plugin " + library("no_entry"), {"no_entry", "no entry point"}));
  BOOST_TEST(rejects("options --plugin " + library("other_abi"), {"ABI 999", "ABI 3"}));
  BOOST_TEST(rejects("options --plugin " + library("taken_name"), {"taken_name", "strategy 'grow'", "twice"}));
}

BOOST_FIXTURE_TEST_CASE(the_check_command_fails_for_a_builder_that_does_not_conform, Program) {
  const Outcome outcome = run("check '{type: plain, throws_in: build}' --plugin " + library("every_kind"));
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.out, {"FAILED", "trouble in build"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
