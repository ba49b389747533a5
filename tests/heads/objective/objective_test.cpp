#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>

#include "adanet/options/json.h"
#include "heads/builtins.h"
#include "heads/objective/metric_sample.h"
#include "tests/support/checks.h"
#include "tests/support/objectives.h"

namespace adanet::testing {
namespace {

/// Rows whose labels are drawn from known logits. Each class is rarer than the one before. The one feature is a stake.
struct Calibrated {
  Problem problem;
  Matrix logits;
  std::vector<Row> rows;
  std::array<RowRange, 1> all;

  Calibrated(std::size_t classes, std::size_t count, std::uint64_t seed = 0) : rows(count), all{{{0, count}}} {
    Target target{.name = "y", .task = classes == 2 ? Task::binary : Task::multiclass};
    for (std::size_t k = 0; k < classes; ++k) target.classes.push_back(std::to_string(k));
    problem.schema = {.features = {{"stake"}}, .targets = {target}};
    problem.head = make_head(target);
    problem.data = {Matrix(count, 1), Matrix(count, 1)};
    logits = Matrix(count, problem.head->logits_dimension());
    Random random(seed);
    for (std::size_t i = 0; i < logits.flat().size(); ++i)
      logits.flat()[i] =
          static_cast<float>(1.5 * random.normal() - 1.5 * static_cast<double>(1 + i % logits.columns()));
    const Matrix chances = problem.head->predict(logits);
    for (std::size_t row = 0; row < count; ++row) {
      double left = random.uniform();
      std::size_t label = 0;
      while (label + 1 < classes && (left -= chances(row, label)) > 0) ++label;
      problem.data.labels(row, 0) = static_cast<float>(label);
      problem.data.features(row, 0) = 4;
    }
    std::iota(rows.begin(), rows.end(), 0);
  }

  void search_for_built_in(const std::string& json) {
    Registry registry;
    register_metrics(registry);
    const Setting choice = parse_json(json);
    search_for(problem, choice["type"].text(), registry.make(Choice<MetricFunction>{choice}));
  }

  MetricSample sample() const { return {*problem.objective, {problem.data, rows, all}}; }
  Decision tuned() const { return sample().tune(logits, Tuning::full).front(); }
  double share_of(float label) const {
    return static_cast<double>(std::ranges::count(problem.data.labels.flat(), label)) /
           static_cast<double>(rows.size());
  }
};

double squared_error_of_chance(const Examples& batch, std::size_t row) {
  return std::pow(batch.predictions(row, 1) - batch.labels(row, 0), 2);
}

BOOST_AUTO_TEST_SUITE(objectives)

BOOST_AUTO_TEST_CASE(thresholds_are_where_theory_puts_them) {
  Calibrated rows(2, 4000);
  rows.search_for_built_in(R"({"type": "cost", "matrix": {"1": {"0": 9}}})");
  BOOST_TEST(near(rows.tuned().threshold.value(), 1 / (1 + 9.0), 0.02));
  rows.search_for_built_in(R"({"type": "balanced_accuracy"})");
  BOOST_TEST(near(rows.tuned().threshold.value(), rows.share_of(1), 0.03));
  rows.search_for_built_in(R"({"type": "f1"})");
  const double best_f1 = -rows.sample().score(rows.logits, {rows.tuned()}).loss;
  BOOST_TEST(near(rows.tuned().threshold.value(), best_f1 / 2, 0.04));
}

BOOST_AUTO_TEST_CASE(offsets_for_balanced_accuracy_divide_each_probability_by_its_share) {
  Calibrated rows(3, 6000);
  rows.search_for_built_in(R"({"type": "balanced_accuracy"})");
  const std::vector<double> offsets = rows.tuned().offsets;
  BOOST_TEST_REQUIRE(offsets.size() == 3U);
  BOOST_TEST(near(offsets[1] - offsets[0], std::log(rows.share_of(0) / rows.share_of(1)), 0.25));
  BOOST_TEST(near(offsets[2] - offsets[0], std::log(rows.share_of(0) / rows.share_of(2)), 0.15));
}

BOOST_AUTO_TEST_CASE(offsets_favour_a_class_that_is_dear_to_miss_even_if_it_is_common) {
  Calibrated rows(3, 20'000);
  search_for(rows.problem, [](const Examples& batch, std::size_t row) {
    if (batch.decisions(row, 0) == batch.labels(row, 0)) return 0.F;
    return batch.labels(row, 0) == 0 ? 5.F : 1.F;
  });
  const std::vector<double> offsets = rows.tuned().offsets;
  BOOST_TEST_REQUIRE(offsets.size() == 3U);
  BOOST_TEST(near(offsets[0] - offsets[1], std::log(5), 0.3));
  BOOST_TEST(near(offsets[0] - offsets[2], std::log(5), 0.4));
}

BOOST_AUTO_TEST_CASE(costs_among_many_classes_are_the_decision_themselves) {
  Calibrated rows(3, 100);
  rows.search_for_built_in(R"({"type": "cost", "matrix": {"0": {"1": 5, "2": 0.5}}})");
  const Decision decision = rows.tuned();
  BOOST_TEST(near(decision.costs, {0, 5, 0.5, 1, 0, 1, 1, 1, 0}));
  // The expected costs are 0.6, 2.25 and 0.55, and then 0.1, 4.55 and 0.5.
  const Matrix classes = decide(Matrix{{0.4, 0.35, 0.25}, {0.9, 0.05, 0.05}}, rows.problem.schema.targets, {decision});
  BOOST_TEST(near(classes.flat(), {2, 0}));
}

BOOST_AUTO_TEST_CASE(a_users_metric_gets_a_threshold_if_and_only_if_it_reads_the_decisions) {
  Calibrated rows(2, 8000);
  search_for(rows.problem, squared_error_of_chance);
  BOOST_TEST(!rows.tuned().is_set());
  search_for(rows.problem, [](const Examples& batch, std::size_t row) {
    if (batch.decisions(row, 0) == batch.labels(row, 0)) return 0.F;
    return batch.labels(row, 0) == 1 ? batch.features(row, 0) : 1;
  });
  BOOST_TEST(near(rows.tuned().threshold.value(), 1 / (1 + 4.0), 0.05));
}

BOOST_AUTO_TEST_CASE(a_real_lead_is_clear_and_a_lucky_one_seldom_is) {
  int lucky = 0;
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    Calibrated rows(2, 600, seed);
    search_for(rows.problem, squared_error_of_chance);
    const MetricSample sample = rows.sample();
    Random random(100 + seed);
    const auto blurred = [&](double by) {
      Matrix logits = rows.logits;
      for (float& logit : logits.flat()) logit += static_cast<float>(by * random.normal());
      return sample.score(logits);
    };
    lucky += sample.clearly_beats(blurred(0.5), blurred(0.5)) ? 1 : 0;
    BOOST_TEST(sample.clearly_beats(blurred(0), blurred(6)));
  }
  BOOST_TEST(lucky <= 2);
}

BOOST_AUTO_TEST_CASE(a_lead_within_one_group_or_one_stretch_of_time_is_not_clear) {
  Calibrated rows(2, 3000);
  search_for(rows.problem, squared_error_of_chance);
  Matrix spoilt = rows.logits;
  for (float& logit : spoilt.flat().first(200)) logit += 5;
  const auto is_clear = [&] {
    const MetricSample sample = rows.sample();
    return sample.clearly_beats(sample.score(rows.logits), sample.score(spoilt));
  };
  BOOST_TEST(is_clear());
  for (const Row row : rows.rows) rows.problem.data.groups.push_back(row < 200 ? 0 : row);
  BOOST_TEST(!is_clear());
  rows.problem.data.groups.clear();
  rows.problem.data.times = rows.rows;
  BOOST_TEST(!is_clear());
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
