#include <boost/test/unit_test.hpp>

#include "adanet/options/json.h"
#include "tests/cli/program.h"

namespace adanet::testing {
namespace {

struct Refits : Program {
  Refits() { prepare("amount"); }

  void search(const std::string& spec) const {
    write("spec.yaml", "data: {train: train.csv}\nhead: {target: amount}\n" + spec);
    succeed("search spec.yaml --out parent --overwrite");
  }

  Setting json(const std::string& file) const { return parse_json(read(file)); }
  double rmse(const std::string& run, const std::string& table) const {
    return parse_json(succeed("evaluate " + run + " " + table + " --json").out)["rmse"].number();
  }

  std::vector<double> predictions(const std::string& run) const {
    const Table table = table_from("predict " + run + " train.csv");
    return table.numbers(table.column("prediction"), {}, "");
  }
};

BOOST_FIXTURE_TEST_SUITE(refit_command, Refits)

BOOST_AUTO_TEST_CASE(on_the_same_table_it_gives_the_same_model_whatever_the_generator) {
  for (const char* spec : {
           "generator: auto\nsearch: {max_iterations: 4, max_iteration_steps: 40}",
           "generator: {type: tune, trials: 6, candidates: [{type: linear, max_steps: {integer: [99, 300]}}]}",
           "generator: {type: layerwise, layer_size: 4}\nsearch: {max_iterations: 3, max_iteration_steps: 80, "
           "force_grow: true}",
           "generator: {type: pool, candidates: [{type: dnn, hidden: 4, epochs: 9}]}\nsearch: {max_iterations: 2, "
           "force_grow: true}",
       }) {
    BOOST_TEST_INFO_SCOPE(spec);
    search(std::string("validation: {folds: 3}\n") + spec);
    succeed("refit parent --train train.csv --out child --overwrite");
    BOOST_TEST(near(predictions("child"), predictions("parent"), 0.02));
    const std::string parents_reports = read("parent/reports.json");
    const Setting::List reports = json("child/reports.json")["reports"].items();
    for (const Setting& report : reports) BOOST_TEST(mentions(parents_reports, {report["metrics"]["mae"].to_string()}));
    BOOST_TEST(reports.size() <= json("parent/lineage.json")["hyper_parameters"]["members"].items().size());
  }
}

BOOST_AUTO_TEST_CASE(it_learns_what_has_changed_and_names_its_parent) {
  search("generator: {type: pool, candidates: [linear]}\nsearch: {max_iterations: 1, max_iteration_steps: 200}");
  std::string newer = "a,b,colour,extra,amount\n";
  Random random(4);
  for (int row = 0; row < 600; ++row) {
    const double a = random.normal();
    newer += fmt::format("{},{},{},{},{}\n", a, random.normal(), row % 2 == 0 ? "red" : "mauve", random.normal(),
                         -20 * a + 30 * (row % 2) + random.normal());
  }
  write("newer.csv", newer);
  BOOST_TEST(
      mentions(succeed("refit parent --train newer.csv --out child").err, {"what its parent did not", "'extra'"}));
  BOOST_TEST(rmse("child", "newer.csv") < 1.2);
  BOOST_TEST(json("child/reports.json")["reports"].items().at(0)["attributes"]["steps"].integer() == 400);
  BOOST_CHECK(std::filesystem::equivalent(json("child/lineage.json")["algorithm"]["parent"].text(), path("parent")));
}

BOOST_AUTO_TEST_CASE(a_chain_of_refits_gives_what_one_refit_does_and_needs_only_its_last_link) {
  write("twice.csv", sample_csv("amount", 600));
  write("four_times.csv", sample_csv("amount", 1200));
  for (const char* generator : {"{type: layerwise, layer_size: 4, initial_num_layers: 1}", "auto"}) {
    search(fmt::format(
        "generator: {}\nvalidation: {{folds: 2}}\nsearch: {{max_iterations: 2, max_iteration_steps: 30}}", generator));
    succeed("refit parent --train four_times.csv --out direct --overwrite");
    succeed("refit parent --train twice.csv --out child --overwrite");
    succeed("refit child --train train.csv --out parent --overwrite");
    std::filesystem::remove_all(path("child"));
    succeed("report parent");
    succeed("refit parent --train four_times.csv --out last --overwrite");
    const Setting::List reports = json("last/reports.json")["reports"].items();
    for (const Setting& report : reports)
      BOOST_TEST(mentions(read("direct/reports.json"), {report["metrics"]["mae"].to_string()}));
  }
}

BOOST_AUTO_TEST_CASE(a_plugins_member_that_reports_no_type_is_found_through_the_spec) {
  search("plugins: [" + library("every_kind") +
         "]\ngenerator: {type: pool, candidates: [plain]}\nsearch: {max_iterations: 1, max_iteration_steps: 300}");
  succeed("refit parent --train train.csv --out child");
  BOOST_TEST(near(predictions("child"), predictions("parent")));
}

BOOST_AUTO_TEST_CASE(fewer_folds_leave_each_model_its_rows) {
  search("validation: {folds: 5}\ngenerator: {type: pool, candidates: [linear]}\nsearch: {max_iterations: 1}");
  succeed("refit parent --train train.csv --out child --set validation.used_folds=2");
  BOOST_TEST(json("child/lineage.json")["valid_dataset"]["rows"].integer() == 120);
  BOOST_TEST(parse_json(succeed("inspect child --json").out)["members"].items().at(0)["folds"].integer() == 2);
  BOOST_TEST(rejects("refit parent --train train.csv --out other --set validation.used_folds=6", {"as many `folds`"}));
}

BOOST_AUTO_TEST_CASE(it_refuses_what_is_no_run_and_never_replaces_its_parent) {
  search("generator: {type: pool, candidates: [linear]}\nsearch: {max_iterations: 1, max_iteration_steps: 20}");
  const std::string model = read("parent/model.adanet");
  BOOST_TEST(rejects("refit parent/model.adanet --train train.csv --out child", {"not a run's folder"}));
  BOOST_TEST(rejects("refit parent --out child", {"--train"}));
  BOOST_TEST(rejects("refit parent --train train.csv --out ./parent/ --overwrite", {"a folder of its own"}));
  BOOST_CHECK(read("parent/model.adanet") == model);
  BOOST_TEST(!has("child"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
