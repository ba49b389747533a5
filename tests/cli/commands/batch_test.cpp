#include <boost/test/unit_test.hpp>
#include <cmath>
#include "adanet/options/json.h"
#include "tests/cli/program.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

struct Batches : Program {
  Batches() {
    write("specs/flags.csv", sample_csv("flag", 200));
    write("specs/amounts.csv", sample_csv("amount", 200));
    write("specs/shared/base.yaml",
          "data: {train: ../flags.csv}\nhead: {target: flag}\nvalidation: {folds: 2}\nsearch: {max_iterations: 1, "
          "max_iteration_steps: 30}\ngenerator: {type: pool, candidates: [linear]}\n");
  }

  /// Returns the arguments that run it.
  std::string batch(const std::string& yaml) const {
    write("specs/batch.yaml", "base: shared/base.yaml\n" + yaml);
    return "batch specs/batch.yaml --out out";
  }

  Table summary() const { return read_table(path("out/summary.csv"), {.others = Reading::text}); }
  Setting lineage(const std::string& name) const { return parse_json(read("out/" + name + "/lineage.json")); }
};

const std::string two_runs =
    "runs:\n  - {name: churn}\n  - {name: price, data: {train: amounts.csv}, head: {target: amount}}\n";

BOOST_AUTO_TEST_SUITE(batch_command)

BOOST_FIXTURE_TEST_CASE(runs_are_crossed_with_the_matrix_and_compared_over_seeds, Batches) {
  const Outcome outcome = succeed(batch(two_runs + "matrix: {seed: [1, 2, 3]}") + " --threads 2");
  BOOST_TEST(mentions(outcome.out, {"churn", "price", "3 of 3", "±"}));
  const Table table = summary();
  BOOST_REQUIRE(table.rows() == 6);
  BOOST_TEST(table.column("run").text(4) == "price_seed=2");
  std::vector<double> losses;
  for (const char* seed : {"1", "2", "3"})
    losses.push_back(lineage(std::string("price_seed=") + seed)["metric"]["loss"].number());
  const double mean = (losses[0] + losses[1] + losses[2]) / 3;
  BOOST_TEST(near(std::stod(table.column("loss").text(4)), losses[1]));
  BOOST_TEST(near(std::stod(table.column("loss_mean").text(4)), mean));
  BOOST_TEST(near(std::stod(table.column("loss_std").text(4)),
                  std::hypot(losses[0] - mean, losses[1] - mean, losses[2] - mean) / std::sqrt(2)));
  BOOST_TEST(table.column("auc").text(4) == "");
  BOOST_TEST(lineage("churn_seed=3")["hyper_parameters"]["threads"].integer() == 1);

  const Setting found = parse_json(succeed("runs out --where 'metric/auc>0.5' --where hyper_parameters/seed!=1 --sort "
                                           "hyper_parameters/seed --descending --limit 1 --json")
                                       .out);
  BOOST_TEST(found["count"].integer() == 2);
  BOOST_TEST(found["runs"].items().at(0)["run"].text() == "churn_seed=3");
  BOOST_TEST(mentions(succeed("runs out").out, {"price_seed=1", "finished", "linear", "6 runs"}));
}

BOOST_FIXTURE_TEST_CASE(few_runs_share_the_threads_and_none_gets_more_than_the_batch_has, Batches) {
  succeed(batch(two_runs) + " --threads 4");
  BOOST_TEST(lineage("price")["hyper_parameters"]["threads"].integer() == 2);
  succeed(batch("runs: [{name: greedy, search: {threads: 64}}]") + " --threads 3");
  BOOST_TEST(lineage("greedy")["hyper_parameters"]["threads"].integer() == 3);
}

BOOST_FIXTURE_TEST_CASE(a_dry_run_lists_the_runs_and_writes_nothing, Batches) {
  const std::string arguments = batch(
      two_runs + "matrix: {generator.candidates.0: [dnn, {type: forest}], search.strategies: [[solo], [grow, all]]}");
  BOOST_TEST(mentions(succeed(arguments + " --dry-run").out,
                      {"churn_0=dnn_strategies=1", "price_0=forest_strategies=2", "amounts.csv", "8 runs"}));
  BOOST_TEST(!has("out"));
}

BOOST_FIXTURE_TEST_CASE(every_spec_is_checked_before_anything_starts, Batches) {
  BOOST_TEST(
      rejects(batch("runs:\n  - {name: fine}\n  - {name: typo, serach: {}}\nmatrix: {search.time_limit: [5, -1]}"),
              {"'typo_time_limit=5'", "batch.yaml:4", "serach", "'fine_time_limit=-1'", "batch.yaml:5"}));
  BOOST_TEST(rejects(batch("runs: [{name: twin}, {name: twin}]"), {"'twin'", "another run has this name"}));
  BOOST_TEST(rejects(batch("matirx: {}"), {"'matirx'", "'matrix'"}));
  std::string hundred = "[0";
  for (int i = 1; i <= 100; ++i) hundred += ", " + std::to_string(i);
  hundred += "]";
  BOOST_TEST(rejects(batch("matrix: {seed: " + hundred + ", search.min_gain: " + hundred + "}"), {"over 10000 runs"}));
  const std::string long_note = "runs: [{name: a, lineage: {note: " + std::string(900'000, 'x') + "}}]\n";
  BOOST_TEST(rejects(batch(long_note + "matrix: {seed: " + hundred + "}"), {"over 64 MB"}));
  BOOST_TEST(!has("out"));
}

BOOST_FIXTURE_TEST_CASE(a_run_that_fails_or_crashes_is_recorded_and_the_rest_go_on, Batches) {
  const Outcome outcome = run(
      batch("runs:\n  - {name: no_file, data: {train: absent.csv}}\n  - {name: no_column, head: {target: nope}}\n  - "
            "{name: crash, plugins: " +
            library("every_kind") + ", generator: {candidates: [{type: plain, throws_in: crash}]}}\n  - {name: fine}"));
  BOOST_TEST(outcome.status == 1);
  BOOST_TEST(mentions(outcome.err, {"3 of 4 runs failed"}));
  const Table table = summary();
  BOOST_TEST(mentions(table.column("error").text(0), {"absent.csv"}));
  BOOST_TEST(mentions(table.column("error").text(1), {"'nope'"}));
  BOOST_TEST(mentions(table.column("error").text(2), {"crashed"}));
  BOOST_TEST(table.column("status").text(2) == "failed");
  BOOST_TEST(table.column("status").text(3) == "finished");
}

BOOST_FIXTURE_TEST_CASE(a_run_refused_for_its_data_has_a_lineage_and_starts_once_that_is_mended, Batches) {
  const std::string arguments = batch("runs: [{name: late, data: {train: late.csv}, lineage: {team: risk}}]");
  BOOST_TEST(run(arguments).status == 1);
  BOOST_TEST(mentions(succeed("runs out --where user_defined/team=risk").out, {"late", "failed"}));
  BOOST_TEST(mentions(lineage("late")["model"]["error"].text(), {"late.csv"}));

  write("specs/late.csv", sample_csv("flag", 200));
  succeed(arguments);
  write("specs/late.csv", sample_csv("flag", 201));
  BOOST_TEST(run(arguments).status == 1);
  BOOST_TEST(lineage("late")["model"]["status"].text() == "finished");
}

BOOST_FIXTURE_TEST_CASE(running_again_skips_finished_runs_and_resumes_the_others, Batches) {
  succeed(batch(two_runs));
  const auto written = std::filesystem::last_write_time(path("out/batch/churn.log"));
  const Outcome again =
      succeed(batch("runs:\n  - {name: churn}\n  - {name: price, data: {train: amounts.csv}, head: {target: amount}, "
                    "search: {max_iterations: 2}}"));
  BOOST_TEST(mentions(again.err, {"churn skipped", "price finished"}));
  BOOST_CHECK(std::filesystem::last_write_time(path("out/batch/churn.log")) == written);
  BOOST_TEST(mentions(read("out/batch/price.log"), {"Resuming after 1 iteration"}));
  BOOST_TEST(summary().column("loss").text(0) != "");

  write("specs/flags.csv", sample_csv("flag", 201));
  BOOST_TEST(mentions(run(batch("runs: [{name: churn}]")).err, {"churn failed", "flags.csv has changed"}));
  succeed(batch("runs: [{name: churn}]") + " --overwrite");
}

BOOST_FIXTURE_TEST_CASE(a_run_name_cannot_escape_the_folder_or_run_as_a_formula, Batches) {
  for (const std::string name : {"../up", "/tmp/x", "..", "a/b", "summary.csv", "batch"})
    BOOST_TEST(rejects(batch("runs: [{name: '" + name + "'}]"), {"run name", name}));
  succeed(batch("runs: [{name: '=1+1'}, {name: '-x'}]\nmatrix: {lineage.note: ['@SUM(A1)'], lineage.shift: [-1.5]}"));
  const Table table = summary();
  BOOST_TEST(table.column("run").text(0) == "'=1+1_note=1_shift=-1.5");
  BOOST_TEST(table.column("group").text(1).starts_with("'-x"));
  BOOST_TEST(table.column("lineage.note").text(0) == "'@SUM(A1)");
  BOOST_TEST(table.column("lineage.shift").text(0) == "-1.5");
}

BOOST_FIXTURE_TEST_CASE(a_summary_that_is_not_a_batchs_is_never_replaced, Batches) {
  write("out/summary.csv", "mine");
  BOOST_TEST(rejects(batch(two_runs), {"summary.csv is not a batch's"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
