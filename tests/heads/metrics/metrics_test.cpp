#include <boost/test/unit_test.hpp>

#include "heads/head.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

const Target regression;
const Target binary{.task = Task::binary, .classes = {"no", "yes"}};
const Target multiclass{.task = Task::multiclass, .classes = {"a", "b", "c"}};

using Values = std::map<std::string, double>;

Scores score(const Target& target, const Matrix& logits, const std::vector<float>& labels,
             const std::vector<float>& weights = {}) {
  return make_head(target)->score({logits, as_column(labels), weights});
}

void check_scores(const Scores& scores, const Values& expected, double tolerance = 1e-6) {
  for (const auto& [name, value] : expected) {
    BOOST_TEST_INFO(name);
    BOOST_TEST(near(find_score(scores, name).value, value, tolerance));
  }
}

Values values_of(const Scores& scores) {
  Values values;
  for (const Score& each : scores) BOOST_REQUIRE(values.emplace(each.name, each.value).second);
  return values;
}

class Fixed final : public Metric {
 public:
  explicit Fixed(Score score) : score_(std::move(score)) {}
  void update(const Examples& /*batch*/) override {}
  void merge(const Metric& /*other*/) override {}
  Scores result() const override { return {score_}; }

 private:
  Score score_;
};

Values union_with(const Score& users) {
  MetricSet metrics;
  for (const Score& each : {Score{"loss", 2}, Score{"metric_1", 1}, users}) metrics.add(std::make_unique<Fixed>(each));
  return values_of(metrics.result());
}

BOOST_AUTO_TEST_SUITE(head_metrics)

BOOST_AUTO_TEST_CASE(a_users_metric_joins_the_heads) {
  BOOST_CHECK((union_with({"metric_2", 2}) == Values{{"loss", 2}, {"metric_1", 1}, {"metric_2", 2}}));
}

BOOST_AUTO_TEST_CASE(a_users_metric_replaces_the_heads_of_the_same_name) {
  BOOST_CHECK((union_with({"metric_1", 100}) == Values{{"loss", 2}, {"metric_1", 100}}));
}

BOOST_AUTO_TEST_CASE(regression_gives_its_known_values) {
  const Values expected{{"loss", 6.5}, {"label/mean", 43.5},     {"prediction/mean", 43},
                        {"mae", 2.5},  {"rmse", std::sqrt(6.5)}, {"r2", -25}};
  check_scores(score(regression, {{45}, {41}}, {43, 44}), expected);
  // The same predictions and labels, standardised and offset.
  check_scores(score({.offset = 40, .mean = 3, .scale = 2}, {{1}, {-1}}, {3, 4}), expected);
}

BOOST_AUTO_TEST_CASE(binary_gives_its_known_values) {
  check_scores(score(binary, {{45}, {-41}}, {1, 1}),
               {{"loss", 20.5}, {"accuracy", 0.5}, {"precision", 1}, {"recall", 0.5}, {"accuracy_baseline", 1}});
}

BOOST_AUTO_TEST_CASE(multiclass_gives_its_known_values) {
  check_scores(score(multiclass, {{10, 0, 0}, {0, 10, 0}}, {1, 1}), {{"loss", 5.00009}, {"accuracy", 0.5}});
}

BOOST_AUTO_TEST_CASE(loss_is_over_the_rows_and_average_loss_over_their_weight) {
  check_scores(score(regression, {{45}, {41}}, {43, 44}, {3, 1}), {{"loss", 21.0 / 2}, {"average_loss", 21.0 / 4}});
}

BOOST_AUTO_TEST_CASE(tied_scores_count_half_in_the_auc) {
  // Of four pairs three are in order and one is tied. Precision is 1 at the first positive and 2/3 at the second.
  check_scores(score(binary, {{3}, {2}, {2}, {1}}, {1, 1, 0, 0}),
               {{"auc", 3.5 / 4}, {"auc_precision_recall", 5.0 / 6}});
}

BOOST_AUTO_TEST_CASE(a_metric_that_the_rows_do_not_define_is_not_a_number) {
  check_scores(score(binary, {{1}, {2}}, {1, 1}), {{"auc", not_a_number}});
  check_scores(score(binary, {{not_a_number}, {2}}, {0, 1}), {{"auc", not_a_number}});
  check_scores(score(regression, {{1}, {2}}, {5, 5}), {{"r2", not_a_number}});
}

BOOST_AUTO_TEST_CASE(batches_and_merged_accumulators_equal_one_pass) {
  for (const Target& target : {regression, binary, multiclass}) {
    const auto head = make_head(target);
    Random random(1);
    const Matrix logits = random_matrix(600, head->logits_dimension(), random);
    const Matrix labels = random_classes(600, target.task == Task::binary ? 2 : 3, random);
    const Matrix weights = random_matrix(600, 1, random, 0, 2);
    const Examples all{logits, labels, weights.flat()};

    MetricSet merged = head->metrics();
    MetricSet other = head->metrics();
    merged.update(all.slice(300, 299));
    merged.update(all.slice(599, 1));
    other.update(all.slice(0, 300));
    merged.merge(other);
    merged.merge(head->metrics());
    check_scores(merged.result(), values_of(head->score(all)));
  }
}

BOOST_AUTO_TEST_CASE(an_unknown_metric_is_refused_with_the_nearest) {
  BOOST_TEST(refuses([] { find_score(score(binary, {{1}}, {1}), "acuracy"); }, {"did you mean 'accuracy'"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
