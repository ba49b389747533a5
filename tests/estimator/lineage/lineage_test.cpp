#include <fmt/format.h>
#include <boost/test/unit_test.hpp>

#include "adanet/base/hash.h"
#include "adanet/graph/layers.h"
#include "adanet/options/json.h"
#include "estimator/lineage/query.h"
#include "subnetworks/minimize.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

/// A plugin's network, which tells nothing about itself.
struct Silent final : Builder {
  std::string name() const override { return "quiet"; }
  Subnetwork build(BuildContext& context) const override {
    return {.logits = dense(context.dense_features(), 1, "logits")};
  }
  TrainOpSpec train_op(TrainContext& context) const override {
    return minimize(context, context.loss(), Momentum{.learning_rate = 0.25, .clip_norm = 1}, {.size = 16});
  }
};

struct Shelf : Scratch {
  Shelf() {
    add("a", 0.7, "risk", {"dnn"});
    add("deep/er/b", 0.9, "fraud", {"dnn", "forest"});
    add("c", 0.8, "risk", {"linear"});
    add("d", {}, "007", {});
  }

  void add(const std::string& name, const Setting& auc, const std::string& team, const Setting::List& networks) const {
    Setting lineage = Setting::Map{{"format_version", 1}};
    for (const char* group : {"hyper_parameters", "train_dataset", "valid_dataset", "model"})
      lineage.entry(group) = Setting::Map();
    lineage.entry("metric").entry("auc") = auc;
    lineage.entry("user_defined").entry("team") = team;
    lineage.entry("algorithm").entry("network") = networks;
    write(name + "/lineage.json", to_json(lineage));
  }

  std::string names(const RunQuery& query) const {
    std::string text;
    for (const Setting& run : find_runs(path(), query).runs) text += run["run"].text().back();
    return text;
  }

  std::string where(const std::string& condition) const { return names({{parse_condition(condition)}}); }
};

BOOST_AUTO_TEST_SUITE(lineage)

BOOST_FIXTURE_TEST_CASE(a_search_records_its_data_model_metrics_and_the_users_notes, Runs) {
  Spec spec = spec_for("flag", networks + "seed: 3\nlineage: {team: risk, ticket: 12, agent: '007'}");
  spec.data.test = write("test.csv", sample_csv("flag", 50, 1));
  const SearchSummary summary = run(spec);
  const Setting lineage = read_lineage(path("run"));
  BOOST_TEST(field_of(lineage, "algorithm/generator").text() == "pool");
  BOOST_TEST(field_of(lineage, "algorithm/loss").number() == summary.model.description["metrics"]["loss"].number());
  BOOST_TEST(field_of(lineage, "hyper_parameters/seed").integer() == 3);
  BOOST_TEST(field_of(lineage, "train_dataset/rows").integer() == 400);
  BOOST_TEST(field_of(lineage, "train_dataset/columns").integer() == 4);
  BOOST_TEST(field_of(lineage, "train_dataset/hash").text() == fmt::format("{:016x}", hash_of(read("train.csv"))));
  BOOST_TEST(field_of(lineage, "model/status").text() == "finished");
  BOOST_TEST(field_of(lineage, "model/size").integer() == std::ssize(read("run/model.adanet")));
  BOOST_TEST(field_of(lineage, "metric/test/auc").number() == find_score(summary.test_scores.value(), "auc").value);
  BOOST_CHECK(lineage["user_defined"] == Setting(Setting::Map{{"agent", "007"}, {"team", "risk"}, {"ticket", 12}}));
}

BOOST_FIXTURE_TEST_CASE(a_finished_run_takes_in_a_new_test_table_and_new_notes, Runs) {
  Spec spec = spec_for("flag", networks);
  run(spec);
  spec.data.test = write("test.csv", sample_csv("flag", 50, 1));
  spec.lineage["team"] = "fraud";
  BOOST_TEST(search({spec, path("run")}, registry, warnings).was_finished);
  BOOST_TEST(
      find_runs(path(), {{parse_condition("user_defined/team=fraud"), parse_condition("metric/test/auc>0.5")}}).count ==
      1);
}

BOOST_FIXTURE_TEST_CASE(names_are_found_by_looking_through_wrappers, Runs) {
  registry.add<Builder, Silent, NoOptions>("silent", "");
  run(spec_for("flag",
               "generator: {type: pool, candidates: [{type: resampled, bootstrap: true, builder: {type: resampled, "
               "subsample: 0.9, builder: silent}}]}\nsearch: {max_iterations: 1, max_iteration_steps: 30}"));
  const Setting lineage = read_lineage(path("run"));
  BOOST_CHECK(field_of(lineage, "algorithm/network") == Setting(Setting::List{"silent"}));
  const Setting& parameters = lineage["hyper_parameters"];
  BOOST_TEST(parameters["optimizer"].text() == "momentum");
  BOOST_TEST(parameters["loss_function"].text() == "sigmoid_cross_entropy");
  BOOST_TEST(parameters["learning_rate"].number() == 0.25);
  BOOST_TEST(parameters["batch_size"].integer() == 16);
  BOOST_TEST(parameters["members"].items().at(0)["steps"].integer() == 30);
}

BOOST_FIXTURE_TEST_CASE(failed_and_interrupted_runs_show_too, Runs) {
  const Spec spec = spec_for("amount",
                             "generator: {type: pool, candidates: [{type: dnn, optimizer: {type: sgd, learning_rate: "
                             "1e20}}]}\nsearch: {max_iterations: 1}");
  BOOST_CHECK_THROW(run(spec), std::runtime_error);
  BOOST_TEST(field_of(read_lineage(path("run")), "model/status").text() == "failed");
  BOOST_TEST(mentions(field_of(read_lineage(path("run")), "model/error").text(), {"every candidate failed"}));
  struct InterruptAtStart final : Observer {
    void on_start(const Problem& /*problem*/, const Spec& /*resolved*/) override { flag = true; }
    std::atomic<bool> flag = false;
  } observer;
  BOOST_CHECK_THROW(search({.spec = spec, .folder = path("other"), .interrupt = &observer.flag}, registry, observer),
                    Interrupted);
  BOOST_TEST(field_of(read_lineage(path("other")), "model/status").text() == "interrupted");
}

BOOST_FIXTURE_TEST_CASE(every_comparison_works_as_a_sign_and_as_a_word, Shelf) {
  for (const auto& [sign, word, expected] : {std::tuple("=", " eq ", "c"),
                                             {"<", " lt ", "a"},
                                             {">", " gt ", "b"},
                                             {"<=", " le ", "ac"},
                                             {">=", " ge ", "cb"},
                                             {"!=", " not_in ", "adb"}}) {
    BOOST_TEST(where(fmt::format("metric/auc{}0.80", sign)) == expected);
    BOOST_TEST(where(fmt::format("metric/auc{}0.8", word)) == expected);
  }
  BOOST_TEST(where("metric/auc in 0.7, 0.9") == "ab");
  BOOST_TEST(where("user_defined/team not_in risk,fraud") == "d");
  BOOST_TEST(where("user_defined/team > g") == "ac");
  BOOST_TEST(where("algorithm/network=dnn") == "ab");
  BOOST_TEST(where("algorithm/network!=forest") == "acd");
  BOOST_TEST(names({{parse_condition("user_defined/team=risk"), parse_condition("metric/auc>0.75")}}) == "c");
}

BOOST_FIXTURE_TEST_CASE(runs_are_sorted_and_paged_and_counted_before_paging, Shelf) {
  BOOST_TEST(names({.sort = "metric/auc"}) == "acbd");
  BOOST_TEST(names({.sort = "metric/auc", .descending = true}) == "bcad");
  const RunQuery page{.sort = "metric/auc", .offset = 1, .limit = 2};
  BOOST_TEST(names(page) == "cb");
  BOOST_TEST(find_runs(path(), page).count == 4);
  BOOST_TEST(names({.offset = 9}) == "");
}

BOOST_FIXTURE_TEST_CASE(an_unknown_field_lists_the_known_ones_and_a_damaged_run_is_skipped, Shelf) {
  BOOST_TEST(refuses([&] { where("metric/acu>1"); }, {"'metric/acu'", "metric/auc", "user_defined/team"}));
  BOOST_TEST(refuses([&] { names({.sort = "auc"}); }, {"'auc'", "metric/auc"}));
  BOOST_TEST(refuses([&] { where("metric/auc"); }, {"must be like"}));
  BOOST_TEST(refuses([&] { where("metric/auc=>0.5"); }, {"is a number", "'>0.5'"}));
  write("c/lineage.json", "{\"format_version\": 1, ");
  BOOST_TEST(names({}) == "adb");
  BOOST_TEST(mentions(find_runs(path()).skipped.at(0), {"c/lineage.json"}));
}

BOOST_FIXTURE_TEST_CASE(a_lineage_of_a_later_release_is_refused, Shelf) {
  write("a/lineage.json", "{\"format_version\": 2}");
  BOOST_TEST(refuses([&] { read_lineage(path("a")); }, {"a/lineage.json", "format version 2", "upgrade"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
