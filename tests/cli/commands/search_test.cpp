#include <boost/test/unit_test.hpp>

#include "estimator/spec/yaml.h"
#include "tests/cli/program.h"

namespace adanet::testing {
namespace {

BOOST_AUTO_TEST_SUITE(search_command)

BOOST_FIXTURE_TEST_CASE(the_summary_goes_to_standard_output_and_progress_to_standard_error, Program) {
  const Outcome outcome = train("flag", "--test train.csv");
  BOOST_TEST(mentions(outcome.out, {"t0_linear", "weight", "held-out", "constant predictor", "test",
                                    "search.max_iterations", "run/model.adanet"}));
  BOOST_TEST(outcome.out.find("does not beat") == std::string::npos);
  BOOST_TEST(mentions(outcome.err, {"300 rows", "binary, with the positive class 'yes'", "2 folds", "iteration 0"}));
  BOOST_TEST(outcome.err.find_first_of("\r\033") == std::string::npos);
  BOOST_TEST(train("flag", "--quiet").err == "");
}

BOOST_FIXTURE_TEST_CASE(the_summary_says_when_nothing_was_learned, Program) {
  BOOST_TEST(mentions(train("coin").out, {"does not beat the constant predictor"}));
}

BOOST_FIXTURE_TEST_CASE(a_table_and_a_target_are_enough, Program) {
  prepare("kind");
  BOOST_TEST(mentions(succeed("search --train train.csv --target kind --time-limit 0.3 --out run").err,
                      {"multiclass, with 3 classes"}));
  BOOST_TEST(table_from("predict run train.csv").rows() == 300);
}

BOOST_FIXTURE_TEST_CASE(flags_and_assignments_override_the_spec, Program) {
  train("flag",
        "--seed 5 --threads 3 --task multiclass --set validation.folds=3 --set 'generator.candidates.0={type: dnn, "
        "hidden: [4, 2]}'");
  const Setting spec = parse_yaml(read("run/spec.yaml"), "spec");
  BOOST_TEST(spec["seed"].text() == "5");
  BOOST_TEST(spec["search"]["threads"].text() == "3");
  BOOST_TEST(spec["head"]["type"].text() == "multiclass");
  BOOST_TEST(spec["validation"]["folds"].text() == "3");
  BOOST_TEST(spec["generator"]["candidates"].items().at(0)["hidden"].to_string() == "[4, 2]");
}

BOOST_FIXTURE_TEST_CASE(bad_input_exits_2_and_names_the_cause_before_any_training, Program) {
  prepare("flag");
  write("bad.yaml", read("quick.yaml") + "sede: 1\n");
  write("ragged.csv", read("train.csv") + "1,2\n");
  const auto check = [&](const std::string& arguments, std::initializer_list<std::string_view> parts) {
    BOOST_TEST_CONTEXT(arguments) {
      BOOST_TEST(rejects("search --out run " + arguments, parts));
      BOOST_TEST(read(".err").find("iteration 0") == std::string::npos);
      BOOST_TEST(!has("run"));
    }
  };
  check("bad.yaml", {"bad.yaml:6", "sede", "'seed'"});
  check("absent.yaml", {"absent.yaml"});
  check("--train absent.csv --target flag", {"absent.csv"});
  check("--train train.csv --target flga", {"train.csv", "'flga'", "did you mean 'flag'"});
  check("--train train.csv", {"head.target", "--target"});
  check("quick.yaml --test absent.csv", {"absent.csv"});
  check("quick.yaml --test ragged.csv", {"ragged.csv:302"});
  check("quick.yaml --task regression", {"train.csv:2", "'flag'"});
  check("quick.yaml --time-limit soon", {"--time-limit", "'soon'"});
  check("quick.yaml --set seed", {"KEY=VALUE"});
  check("quick.yaml --set search.evaluator.metric=rmse", {"search.evaluator.metric", "'rmse'"});
  check("quick.yaml --set 'generator.candidates=[linear, linear]'", {"duplicate", "'linear'"});
  check("quick.yaml --frobnicate", {"--frobnicate"});
}

BOOST_FIXTURE_TEST_CASE(an_earlier_run_survives_unless_a_valid_search_overwrites_it, Program) {
  train("flag");
  const std::string model = read("run/model.adanet");
  BOOST_TEST(rejects("search quick.yaml --out run --seed 1", {"seed was 0, and is now 1", "--overwrite"}));
  BOOST_TEST(rejects("search quick.yaml --out run --overwrite --target absent", {"'absent'"}));
  BOOST_CHECK(read("run/model.adanet") == model);
}

BOOST_FIXTURE_TEST_CASE(a_search_in_which_every_candidate_diverges_exits_1, Program) {
  prepare("amount");
  const Outcome outcome =
      run("search quick.yaml --out run --set 'generator.candidates.0.optimizer={type: sgd, learning_rate: 1e6}'");
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.err, {"every candidate failed", "diverged"}));
  BOOST_TEST(!has("run/model.adanet"));
}

BOOST_FIXTURE_TEST_CASE(the_penguins_example_runs, Program) {
  const Outcome outcome = succeed("search '" + source_path("examples/penguins/search.yaml") +
                                  "' --out run --set search.max_iteration_steps=60");
  BOOST_TEST(mentions(outcome.err, {"342 rows", "left out 2 rows", "regression"}));
  BOOST_TEST(outcome.out.find("does not beat") == std::string::npos);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
