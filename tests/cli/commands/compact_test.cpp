#include <boost/test/unit_test.hpp>

#include "adanet/base/random.h"
#include "adanet/options/json.h"
#include "tests/cli/program.h"

namespace adanet::testing {
namespace {

struct Compacted : Program {
  const std::string quick = "compact run" + time_limit(0.5);

  /// One that is hardly larger than its student would be kept as it is.
  void train_forest(const std::string& more = "") const {
    write("test.csv", sample_csv("amount", 200, 1));
    train("amount", "--set 'generator.candidates=[{type: forest, max_steps: 300}]' " + more);
  }

  Setting comparison(const std::string& more = "") const { return parse_json(succeed(quick + "--json " + more).out); }

  double rmse_of(const std::string& model, const std::string& table) const {
    return parse_json(succeed("evaluate " + model + " " + table + " --json").out)["rmse"].number();
  }
};

BOOST_FIXTURE_TEST_SUITE(compact_command, Compacted)

BOOST_AUTO_TEST_CASE(it_writes_a_model_that_every_command_takes_and_leaves_the_ensemble) {
  train_forest();
  const std::string ensemble = read("run/model.adanet");
  const Outcome outcome = succeed(quick);
  BOOST_TEST(mentions(outcome.out, {"size, kB", "one row, microseconds", "rmse", "an estimate", "run/compact.adanet"}));
  BOOST_TEST(outcome.err.empty());
  BOOST_CHECK(read("run/model.adanet") == ensemble);
  BOOST_TEST(table_from("predict run/compact.adanet test.csv").rows() == 200U);
  BOOST_TEST(mentions(succeed("inspect run/compact.adanet").out,
                      {"Compacted from an ensemble of 1 member", "for one row", "ensemble, held-out", "estimated"}));
  for (const std::string ending : {"onnx", "dot", "safetensors"})
    succeed("export run/compact.adanet --output small." + ending);

  train_forest("--seed 1");
  BOOST_TEST(!std::filesystem::exists(path("run/compact.adanet")));
}

BOOST_AUTO_TEST_CASE(a_model_that_no_student_improves_on_is_kept_and_it_says_so) {
  train("amount", "--set 'generator.candidates=[linear]'");
  BOOST_TEST(mentions(succeed(quick).err, {"kept as it is"}));
  BOOST_CHECK(read("run/compact.adanet") == read("run/model.adanet"));
}

BOOST_AUTO_TEST_CASE(the_runs_test_table_scores_both_as_evaluate_does) {
  train_forest("--test test.csv");
  const Setting compared = comparison();
  BOOST_TEST(compared["test_rows"].integer() == 200);
  BOOST_TEST(near(compared["ensemble"]["metrics"]["rmse"].number(), rmse_of("run", "test.csv")));
  BOOST_TEST(near(compared["compact"]["metrics"]["rmse"].number(), rmse_of("run/compact.adanet", "test.csv")));
  BOOST_TEST(compared["compact"]["bytes"].integer() == std::ssize(read("run/compact.adanet")));
}

BOOST_AUTO_TEST_CASE(no_row_that_taught_the_student_or_trained_the_ensemble_scores_it) {
  train_forest();
  BOOST_TEST(comparison("--test train.csv")["scored_on"].text() == "estimated");
  BOOST_TEST(comparison("--train test.csv --test test.csv")["scored_on"].text() == "estimated");
  BOOST_TEST(mentions(succeed(quick + "--train test.csv --test train.csv").err, {"300 of the 300 test rows"}));
  BOOST_TEST(mentions(
      succeed("compact run/model.adanet" + time_limit(0.5) + "--output o --train test.csv --test train.csv").err,
      {"just like the test rows"}));

  const std::string fresh = read("test.csv");
  write("mixed.csv", read("train.csv") + fresh.substr(fresh.find('\n') + 1));
  const Setting compared = comparison("--test mixed.csv");
  BOOST_TEST(near(compared["compact"]["metrics"]["rmse"].number(), rmse_of("run/compact.adanet", "test.csv")));

  train_forest("--set validation=none");
  BOOST_TEST(mentions(succeed(quick).out, {"no fair score"}));
}

BOOST_AUTO_TEST_CASE(it_vouches_for_test_rows_only_if_it_has_those_that_the_ensemble_saw) {
  write("validation.csv", sample_csv("amount", 100, 2));
  train_forest("--set 'validation={file: validation.csv}'");
  BOOST_TEST(mentions(succeed(quick + "--test validation.csv").err, {"100 of the 100 test rows"}));
  BOOST_TEST(mentions(succeed(quick + "--test test.csv").out, {"neither model learned from"}));
  write("train.csv", sample_csv("amount", 300, 3));
  BOOST_TEST(mentions(succeed(quick + "--test test.csv").out, {"training table is not at hand"}));
}

BOOST_AUTO_TEST_CASE(new_rows_all_score_even_if_most_equal_old_ones_by_chance_or_differ_only_far_from_zero) {
  Random random(1);
  for (const std::uint64_t first : {0, 1'700'000'000}) {
    const auto table = [&](int rows) {
      std::string text = "when,kind,y\n";
      for (int row = 0; row < rows; ++row) {
        const std::uint64_t when = random.below(first == 0 ? 100 : 50'000);
        text += std::to_string(first + when) + (random.below(2) == 0 ? ",a," : ",b,") + std::to_string(when) + ".5\n";
      }
      return text;
    };
    write("old.csv", table(300));
    write("new.csv", table(200));
    succeed("search --train old.csv --test new.csv --target y --out run --overwrite --set data.types.when=numeric " +
            time_limit(0.5));
    BOOST_TEST(comparison()["test_rows"].integer() == 200);
  }
}

BOOST_AUTO_TEST_CASE(the_test_part_of_a_split_scores_and_does_not_teach) {
  std::string split = "line,part\n";
  for (int line = 2; line <= 301; ++line) split += std::to_string(line) + (line % 3 == 0 ? ",test\n" : ",train\n");
  write("split.csv", split);
  train_forest("--set data.split=split.csv");
  BOOST_TEST(comparison()["test_rows"].integer() == 100);
  BOOST_TEST(comparison("--test test.csv")["test_rows"].integer() == 200);
  BOOST_TEST(comparison("--train test.csv")["test_rows"].integer() == 100);
  BOOST_TEST(rejects(quick + "--output split.csv", {"would replace"}));
}

BOOST_AUTO_TEST_CASE(rows_need_no_targets_and_a_table_that_has_gone_is_asked_for) {
  train_forest("--test test.csv");
  write("unlabelled.csv", sample_csv("coin", 300));
  std::filesystem::remove(path("train.csv"));
  std::filesystem::remove(path("test.csv"));
  BOOST_TEST(rejects(quick, {"train.csv", "--train"}));
  BOOST_TEST(comparison("--train unlabelled.csv")["scored_on"].text() == "estimated");
  succeed("compact run/model.adanet" + time_limit(0.5) + "--train unlabelled.csv --output small.adanet");
  BOOST_TEST(read("small.adanet").size() < read("run/model.adanet").size());
}

BOOST_AUTO_TEST_CASE(bad_arguments_are_refused_and_nothing_is_lost) {
  train_forest();
  succeed(quick);
  const std::string earlier = read("run/compact.adanet");
  BOOST_TEST(rejects(quick + "--max-microseconds 0.001", {"within 0.001 microseconds"}));
  BOOST_TEST(rejects(quick + "--output run/model.adanet", {"would replace"}));
  BOOST_TEST(rejects(quick + "--output train.csv", {"would replace"}));
  BOOST_TEST(rejects(quick + "--set seed=1", {"only keys under data"}));
  BOOST_TEST(rejects(quick + "--set data.decimal=comma", {"neither is given"}));
  BOOST_TEST(rejects("compact run --time-limit 0", {"--time-limit"}));
  BOOST_TEST(rejects("compact run/model.adanet", {"--output"}));
  BOOST_TEST(rejects("compact nowhere", {"nowhere"}));
  write("other.csv", "x,z\n1,2\n");
  BOOST_TEST(rejects(quick + "--train other.csv", {"other.csv", "'a'"}));
  BOOST_CHECK(read("run/compact.adanet") == earlier);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
