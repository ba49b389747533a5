#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/base/random.h"
#include "adanet/data/columns/number_survey.h"
#include "adanet/options/json.h"
#include "adanet/text/text.h"
#include "tests/cli/program.h"

namespace adanet::testing {
namespace {

struct Searches : Program {
  Random random{3};

  void write_rows(const std::string& name, std::string text, int count,
                  const std::function<std::string(int)>& row) const {
    for (int i = 0; i < count; ++i) text += "\n" + row(i);
    write(name, text + "\n");
  }

  Outcome search(const std::string& candidate, const std::string& more = "") const {
    return succeed(
        fmt::format("search --train train.csv --out run --overwrite --threads 1 --set search.max_iterations=1 "
                    "--set 'generator={{type: pool, candidates: [{}]}}' {}",
                    candidate, more.find("--target") == std::string::npos ? "--target y " + more : more));
  }

  double score(const std::string& metric) const {
    return parse_json(read("run/lineage.json"))["metric"][metric].number();
  }

  std::vector<double> predicted(const std::string& file, std::size_t column = 0) const {
    const Table table = table_from("predict run " + file);
    return numbers_in(table, table.columns.at(column), "");
  }
};

constexpr const char* trees = "{type: boosted_trees, max_steps: 150, learning_rate: 0.2, min_leaf_rows: 2}";
constexpr const char* line = "{type: linear, max_steps: 300}";

BOOST_AUTO_TEST_SUITE(honest_models)

BOOST_FIXTURE_TEST_CASE(a_model_validated_in_time_knows_what_only_the_latest_rows_show, Searches) {
  // The shop that opens last sells 40 more.
  write_rows("train.csv", "day,shop,x,y", 400, [&](int day) {
    const double x = random.normal();
    const bool is_new = day >= 384 && day % 2 == 0;
    const double sales = (x > 0 ? 200 : 0) + (is_new ? 40 : 0) + 0.1 * random.normal();
    return fmt::format("{},{},{:.3f},{:.2f}", day, is_new ? 2 : day % 2, x, sales);
  });
  write("new.csv", "day,shop,x\n400,2,1\n400,1,1\n");
  for (const char* method : {"holdout: 0.2", "folds: 4"}) {
    BOOST_TEST_INFO_SCOPE(method);
    const Outcome outcome = search(trees, fmt::format("--set 'validation={{time: day, {}}}'", method));
    BOOST_TEST(mentions(outcome.err, {"refit on all rows"}));
    const std::vector<double> sales = predicted("new.csv");
    BOOST_TEST(near(sales[0] - sales[1], 40, 0.2));
    // No held-out row was scored by a model that had seen the new shop.
    BOOST_TEST(score("rmse") > 5);
  }
}

BOOST_FIXTURE_TEST_CASE(a_refit_does_not_overshoot_by_the_drift_that_its_folds_lagged_behind, Searches) {
  write_rows("train.csv", "day,y", 500, [&](int day) { return fmt::format("{},{:.3f}", day, day + random.normal()); });
  write("new.csv", "day\n499\n");
  for (const char* method : {"holdout: 0.2", "folds: 2"}) {
    BOOST_TEST_INFO_SCOPE(method);
    search(trees, fmt::format("--set 'validation={{time: day, {}}}'", method));
    BOOST_TEST(near(predicted("new.csv")[0], 499, 0.04));
  }
}

BOOST_FIXTURE_TEST_CASE(a_refit_has_the_latest_shares_of_several_classes, Searches) {
  // Class b rises from a tenth of the rows to half of them.
  write_rows("train.csv", "day,x,y", 3000, [&](int day) {
    const bool is_b = day % (day < 2400 ? 10 : 2) == 0;
    return fmt::format("{},{:.3f},{}", day, random.normal(), day % 101 == 0 ? 'c' : "ab"[is_b ? 1 : 0]);
  });
  write("new.csv", "x\n0\n");
  search(line, "--set validation.time=day --set data.ignore=day");
  BOOST_TEST(std::abs(predicted("new.csv", 2)[0] - 0.5) < 0.06);
}

BOOST_FIXTURE_TEST_CASE(a_refit_is_the_same_on_any_number_of_threads_and_builds_on_earlier_refits, Searches) {
  write_rows("train.csv", "day,x,y", 200, [&](int day) {
    const double x = random.normal();
    return fmt::format("{},{:.3f},{:.3f}", day, x, x * x + 0.1 * random.normal());
  });
  const std::string command =
      "search --train train.csv --target y --set 'validation={time: day, folds: 2}' --set generator=layerwise "
      "--set 'search={max_iterations: 2, max_iteration_steps: 40, force_grow: true}' ";
  succeed(command + "--out one --set search.threads=1");
  succeed(command + "--out three --set search.threads=3");
  BOOST_CHECK(read("one/model.adanet") == read("three/model.adanet"));
  const Setting members = parse_json(read("one/architecture-1.json"))["subnetworks"];
  BOOST_TEST(has("one/checkpoints/jobs/" + members.items().at(1)["name"].text() + ".fold_2.result"));
}

BOOST_FIXTURE_TEST_CASE(copied_rows_do_not_make_noise_look_learnable, Searches) {
  write_rows("train.csv", "site,a,b,y", 600, [](int row) {
    Random original(row % 200);
    return fmt::format("{},{:.4f},{:.4f},{}", row / 10, original.normal(), original.normal(), original.below(2));
  });
  for (const char* method : {"{folds: 3}", "{holdout: 0.4}", "{folds: 3, group: site}"}) {
    BOOST_TEST_INFO_SCOPE(method);
    const Outcome outcome =
        search("{type: forest, max_steps: 20}",
               fmt::format("--set 'validation={}' {}", method,
                           std::string_view(method).ends_with("site}") ? "" : "--set data.ignore=site"));
    BOOST_TEST(mentions(outcome.err, {"400 copies"}));
    BOOST_TEST(score("auc") < 0.65);
  }
}

BOOST_FIXTURE_TEST_CASE(test_rows_that_are_training_rows_are_counted, Searches) {
  const auto row_from = [](int first) {
    return [first](int row) {
      Random own(first + row);
      return fmt::format("{:.4f},{:.4f},{:.4f}", own.normal(), own.normal(), own.normal());
    };
  };
  write_rows("train.csv", "a,b,y", 100, row_from(0));
  write_rows("test.csv", "a,b,y", 40, row_from(70));
  BOOST_TEST(mentions(search(line, "--test test.csv").err, {"test.csv: 30 of its 40 rows are also training rows"}));
  write_rows("test.csv", "a,b,y", 40, row_from(100));
  BOOST_TEST(search(line, "--test test.csv").err.find("training rows") == std::string::npos);
}

BOOST_FIXTURE_TEST_CASE(predictions_keep_the_sign_that_all_labels_have_and_are_scored_so, Searches) {
  std::vector<double> prices;
  write_rows("train.csv", "x,price,claim,change", 300, [&](int /*row*/) {
    const double x = random.normal();
    prices.push_back(std::exp(2 * x + 0.2 * random.normal()));
    return fmt::format("{},{},{},{}", x, prices.back(), std::max(0., x + 0.3 * random.normal()),
                       x + 0.3 * random.normal());
  });
  write("new.csv", "x\n-6\n");
  search(line, "--target price --target claim --target change");
  BOOST_TEST(near(predicted("new.csv", 0)[0] / std::ranges::min(prices), 1));
  BOOST_TEST(predicted("new.csv", 1)[0] == 0);
  BOOST_TEST(predicted("new.csv", 2)[0] < -3);

  search(line, "--target price --test train.csv");
  const std::vector<double> predictions = predicted("train.csv");
  double squares = 0;
  for (std::size_t row = 0; row < prices.size(); ++row) squares += std::pow(predictions[row] - prices[row], 2);
  BOOST_TEST(std::ranges::min(predictions) > 0);
  BOOST_TEST(near(score("test/rmse"), std::sqrt(squares / 300), 1e-4));
  BOOST_TEST(near(score("test/average_loss"), squares / 300, 1e-4));
}

BOOST_FIXTURE_TEST_CASE(the_verdict_follows_the_scores_when_a_few_rows_or_groups_hold_the_gain, Searches) {
  constexpr std::string_view verdict = "does not beat the constant";
  write_rows("train.csv", "region,x,other,y", 200, [&](int row) {
    const double x = std::exp(2 * random.normal());
    return fmt::format("{},{},{},{}", row % 4, x, random.normal(), x * (1 + 0.3 * random.normal()));
  });
  for (const char* method : {"{folds: 4}", "{folds: 4, group: region}"}) {
    BOOST_TEST_INFO_SCOPE(method);
    const Outcome outcome =
        search(line, fmt::format("--set 'validation={}' --set 'data.types={{x: numeric}}'", method));
    BOOST_TEST(score("r2") > 0.4);
    BOOST_TEST(outcome.out.find(verdict) == std::string::npos);
  }
  BOOST_TEST(mentions(search(line, "--target other").out, {verdict}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
