#include <fmt/format.h>

#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/data/datasets/encoder.h"
#include "adanet/data/read/file_source.h"
#include "adanet/options/json.h"
#include "estimator/finish/evaluate_model.h"
#include "estimator/problem/load_problem.h"
#include "tests/estimator/runs.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"
#include "tests/support/numbers.h"
#include "tests/support/tables.h"

namespace adanet::testing {
namespace {

/// One row in two hundred is `yes`, whatever its numbers.
std::string with_a_rare_class(std::size_t rows) {
  Random random(rows);
  std::string text = "a,b,y\n";
  for (std::size_t row = 0; row < rows; ++row)
    text += fmt::format("{:.5f},{:.5f},{}\n", random.normal(), random.normal(), row % 200 == 0 ? "yes" : "no");
  return text;
}

/// Of 300 columns, c7 has a trend, c100 a curve, and c250 only an effect that depends on c7.
std::string mostly_useless(std::size_t rows, std::uint64_t seed) {
  Random random(seed);
  std::vector<double> x(300);
  std::string text;
  for (std::size_t column = 0; column < x.size(); ++column) text += fmt::format("c{},", column);
  text += "y\n";
  for (std::size_t row = 0; row < rows; ++row) {
    for (double& value : x) text += fmt::format("{:.2f},", value = random.uniform(-2, 2));
    text += fmt::format("{:.3f}\n", x[7] + x[100] * x[100] + 0.7 * x[7] * x[250] + 0.3 * random.normal());
  }
  return text;
}

std::string with_many_levels(std::size_t rows, std::uint64_t seed) {
  Random random(seed);
  std::string text = "item,y\n";
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t item = random.below(3000);
    text += fmt::format("item-{},{:.3f}\n", item, Random(item).normal() + 0.5 * random.normal());
  }
  return text;
}

struct LargeRuns : Runs {
  Spec spec_on(const std::string& table, const std::string& candidates) const {
    Setting written = parse_yaml(
        "{head: {target: y}, validation: {holdout: 0.2}, search: {max_iterations: 1}, "
        "generator: {type: pool, candidates: [" +
            candidates + "]}}",
        "spec");
    set_key(written, "data.train", table);
    return resolve_spec(written, registry);
  }

  Dataset new_rows(const SearchSummary& summary, const std::string& table) const {
    Notices ignored;
    return read_dataset(FileSource(write("new.csv", table)), summary.model.schema, ignored);
  }
};

BOOST_AUTO_TEST_SUITE(large_tables)

BOOST_FIXTURE_TEST_CASE(a_table_that_does_not_fit_is_sampled_with_its_rare_class_and_its_shares, LargeRuns) {
  Spec spec = spec_on(write("long.csv", with_a_rare_class(40'000)), "{type: linear, max_steps: 400}");
  spec.search.memory_limit = 1.3;
  const SearchSummary summary = run(spec);
  BOOST_TEST(mentions(warnings.text, {"does not fit in memory", "of its 40000 rows"}));
  BOOST_TEST(summary.rows.all == 40'000U);
  BOOST_TEST(summary.rows.learnt_from < 15'000U);
  BOOST_TEST(summary.rows.learnt_from > 5000U);

  const Dataset sample = load_problem(spec, registry).problem.data;
  BOOST_TEST(std::ranges::count(sample.labels.flat(), 1) == 200);
  const Matrix chances = graph_predictions(summary.model, new_rows(summary, with_a_rare_class(5000)).features);
  double mean = 0;
  for (std::size_t row = 0; row < chances.rows(); ++row) mean += chances(row, 1) / 5000;
  BOOST_TEST(near(mean / 0.005, 1, 0.3));
}

BOOST_FIXTURE_TEST_CASE(a_sampled_run_grows_on_its_own_sample_whatever_the_memory_is_then, LargeRuns) {
  Spec spec = spec_on(write("long.csv", with_a_rare_class(40'000)), "{type: linear, max_steps: 20}");
  spec.search.memory_limit = 1.3;
  spec.search.max_iterations = 2;
  const std::string straight = model_of(spec);
  spec.search.max_iterations = 1;
  run(spec);
  spec.search.memory_limit.reset();
  spec.search.max_iterations = 2;
  search({spec, path("run")}, registry, warnings);
  BOOST_CHECK(read("run/model.adanet") == straight);
}

BOOST_FIXTURE_TEST_CASE(a_candidate_that_does_not_fit_on_all_rows_trains_on_a_sample, LargeRuns) {
  Spec spec = spec_on(write("long.csv", with_a_rare_class(60'000)), "{type: boosted_trees, max_steps: 5, leaves: 4}");
  spec.search.memory_limit = 15.5;
  spec.search.threads = 1;
  const SearchSummary summary = run(spec);
  BOOST_TEST(mentions(warnings.text, {"t0_boosted_trees trains on a sample of"}));
  BOOST_TEST(summary.rows.learnt_from < 40'000U);
}

BOOST_FIXTURE_TEST_CASE(trees_on_a_long_table_are_the_same_on_any_number_of_threads, LargeRuns) {
  Spec spec = spec_on(
      write("long.csv", with_a_rare_class(90'000)),
      "{type: boosted_trees, max_steps: 4}, {type: boosted_trees, name: drawn, max_steps: 4, row_fraction: 0.8}");
  spec.search.threads = 1;
  const std::string alone = model_of(spec);
  spec.search.threads = 5;
  BOOST_CHECK(model_of(spec) == alone);
}

BOOST_FIXTURE_TEST_CASE(screening_finds_the_useful_columns_and_the_model_reads_them_in_new_rows, LargeRuns) {
  const SearchSummary summary =
      run(spec_on(write("wide.csv", mostly_useless(600, 1)),
                  "{type: subset, columns: 20, false_columns: 0.1, builder: {type: dnn, max_steps: 600}}"));
  const Setting kept = parse_json(read("run/reports.json"))["reports"].items().front()["attributes"]["kept_columns"];
  BOOST_CHECK((kept == Setting::List{"c7", "c100", "c250"}));
  Notices none;
  const Scores scores = evaluate(summary.model, new_rows(summary, mostly_useless(300, 2)), registry, none);
  BOOST_TEST(find_score(scores, "r2").value > 0.8);
}

BOOST_FIXTURE_TEST_CASE(trees_on_a_sample_describe_a_category_by_all_the_rows, LargeRuns) {
  const SearchSummary summary =
      run(spec_on(write("levels.csv", with_many_levels(30'000, 1)),
                  "{type: subset, rows: 1000, builder: {type: boosted_trees, leaves: 6, max_steps: 80}}"));
  BOOST_TEST(summary.rows.learnt_from == 1000U);
  BOOST_TEST(mentions(read("run/report.html"), {"No member learnt from more than 1,000 rows"}));
  Notices none;
  const Scores scores = evaluate(summary.model, new_rows(summary, with_many_levels(2000, 2)), registry, none);
  // The sample alone has a row for under a third of the levels. The noise leaves at most 0.8 to explain.
  BOOST_TEST(near(find_score(scores, "r2").value, 0.76, 0.05));
}

BOOST_FIXTURE_TEST_CASE(a_finished_run_keeps_only_its_members_and_grows_from_their_very_outputs, Runs) {
  Spec spec = spec_for(
      "amount", "validation: {folds: 2}\nsearch: {max_iterations: 4, max_iteration_steps: 30, keep_candidates: false}");
  const SearchSummary summary = run(spec);
  const auto files_in = [&](const char* folder) {
    return static_cast<std::size_t>(std::ranges::distance(std::filesystem::directory_iterator(path(folder))));
  };
  BOOST_TEST(summary.model.members.size() < summary.candidates);
  BOOST_TEST(files_in("run/checkpoints/jobs") == 2 * summary.model.members.size());
  BOOST_TEST(files_in("run/checkpoints") == 4U);
  BOOST_TEST(files_in("run/tensorboard/subnetwork") == summary.model.members.size());

  // With no library, nothing is lost but the outputs.
  spec = spec_for("amount", networks);
  spec.search.max_iterations = 3;
  const std::string straight = model_of(spec);
  spec.search.max_iterations = 2;
  spec.search.keep_candidates = false;
  run(spec);
  spec.search.max_iterations = 3;
  warnings.text.clear();
  search({spec, path("run")}, registry, warnings);
  BOOST_CHECK(read("run/model.adanet") == straight);
  BOOST_TEST(warnings.text == "");
}

BOOST_FIXTURE_TEST_CASE(very_many_timestamps_give_the_features_that_they_would_as_text, LargeRuns) {
  std::string text = "when,name,y\n";
  for (int i = 0; i < 25'000; ++i) {
    const std::string when =
        fmt::format("2024-{:02}-{:02}T{:02}:{:02}:00+02:00", 1 + i % 12, 1 + i / 12 % 28, i / 336 % 24, i / 8064);
    text += fmt::format("{},n{}x,{}.5\n", i == 9 ? "NA" : when, i, i % 7);
  }
  const std::string table = write("dates.csv", text);
  const Problem problem = load_problem(spec_on(table, "linear"), registry).problem;
  BOOST_TEST(problem.schema.features.size() == 5U);
  BOOST_CHECK(problem.schema.features.front().zones == Zones::offsets);
  BOOST_TEST(!read_table(table, {.others = Reading::either}).column("when").is_spelt());
  const Matrix from_text = Encoder(problem.schema).features(read_table(table, {.others = Reading::text}));
  BOOST_TEST(near(problem.data.features.flat(), doubles(from_text.flat()), 0));
}

BOOST_FIXTURE_TEST_CASE(a_time_that_is_also_a_feature_can_come_from_several_validation_files, LargeRuns) {
  const auto days = [](int first) {
    std::string text = "t,y\n";
    for (int t = first; t < first + 100; ++t) text += fmt::format("{}.5,{}\n", t, t % 7 + 0.5);
    return text;
  };
  Spec spec = spec_on(write("early.csv", days(0)), "linear");
  spec.validation = {.file = write("v1.csv", days(100)) + "\n" + write("v2.csv", days(200)), .time = "t"};
  BOOST_TEST(load_problem(spec, registry).problem.data.times.back() == 299U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
