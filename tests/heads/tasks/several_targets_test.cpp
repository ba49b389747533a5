// Heads of several targets, the other regression losses, and metric functions.

#include <boost/test/unit_test.hpp>
#include <cmath>
#include <numeric>

#include "adanet/options/json.h"
#include "heads/builtins.h"
#include "heads/scorer.h"
#include "tests/support/allocations.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

Target number(const char* name, double mean = 0, double scale = 1) {
  return {.name = name, .mean = mean, .scale = scale};
}
Target flag(const char* name) { return {name, Task::binary, {"no", "yes"}}; }
Target kind(const char* name) { return {name, Task::multiclass, {"a", "b", "c"}}; }

Registry heads_and_metrics() {
  Registry registry;
  register_heads(registry);
  register_metrics(registry);
  return registry;
}

/// A head from its spec in JSON, with random rows for it.
struct Case {
  Schema schema;
  std::unique_ptr<Head> head;
  Matrix logits;
  Matrix labels;
  Matrix weights;

  Case(const std::string& spec, std::vector<Target> targets, std::size_t rows = 0)
      : schema{.targets = std::move(targets)},
        head(heads_and_metrics().make(Choice<HeadType>{parse_json(spec)})->make(schema.targets)) {
    Random random(rows);
    logits = random_matrix(rows, head->logits_dimension(), random, -2, 2);
    labels = random_matrix(rows, schema.targets.size(), random, 0, 6);
    weights = random_matrix(rows, 1, random, 0.1, 3);
    for (std::size_t i = 0; i < labels.flat().size(); ++i) {
      const std::size_t classes = schema.targets[i % labels.columns()].classes.size();
      if (classes > 0) labels.flat()[i] = static_cast<float>(random.below(classes));
    }
  }

  Examples examples() const { return {logits, labels, weights.flat()}; }

  double value(const char* metric, const Matrix& given_logits, const Matrix& given_labels) const {
    return find_score(head->score({given_logits, given_labels}), metric).value;
  }
};

Case regression(const std::string& options, std::size_t rows = 0) {
  return {R"({"type": "regression", "target": ["a", "b"], )" + options + "}",
          {number("a", 3, 2), number("b", 1, 0.5)},
          rows};
}

Case multilabel(std::size_t rows = 0) {
  return {R"({"type": "multilabel", "target": ["a", "b"]})", {flag("a"), flag("b")}, rows};
}

Case multi(std::size_t rows = 0) {
  return {R"({"type": "multi", "heads": {"h1": {"target": "a", "weight": 2}, "h2": {"target": "b", "weight": 0.5},
                                          "h3": {"target": ["c", "d"]}, "h4": {"target": "e"}}})",
          {number("a", 3, 2), kind("b"), flag("c"), flag("d"), kind("e")},
          rows};
}

void for_each_case(std::size_t rows, const std::function<void(Case&)>& check) {
  std::vector<Case> cases;
  for (const char* loss : {R"("loss": "squared")", R"("loss": "absolute")", R"("loss": "huber", "delta": 1)",
                           R"("loss": "quantile", "quantile": 0.8)", R"("loss": "poisson")"}) {
    cases.push_back(regression(loss, rows));
  }
  cases.push_back(multilabel(rows));
  cases.push_back(multi(rows));
  for (std::size_t i = 0; i < cases.size(); ++i) {
    BOOST_TEST_CONTEXT("case " << i) { check(cases[i]); }
  }
}

/// The mean of the first feature, under any name.
struct FeatureMean final : MetricFunction {
  explicit FeatureMean(const char* score) : name(score) {}
  std::unique_ptr<Metric> start(const Schema& /*schema*/) const override {
    return mean_over_rows(name, Direction::lower,
                          [](const Examples& batch, std::size_t row) { return batch.features(row, 0); });
  }
  const char* name;
};

BOOST_AUTO_TEST_SUITE(several_targets)

BOOST_AUTO_TEST_CASE(multilabel_gives_its_known_values) {
  const Matrix logits{{-1, 1}, {-1.5, 1.5}};
  const Matrix labels{{1, 0}, {1, 1}};
  BOOST_TEST(near(multilabel().value("loss", logits, labels), 1.13234));
  // Pooled, the one negative outranks two of the three positives.
  BOOST_TEST(near(multilabel().value("auc", logits, labels), 1.0 / 3));
  BOOST_TEST(near(multilabel().head->predict(Matrix{{std::log(3.F), 0}}).flat(), {0.25, 0.75, 0.5, 0.5}));
}

BOOST_AUTO_TEST_CASE(regression_losses_are_means_over_the_targets_in_their_own_units) {
  const Matrix logits{{1, -1}};  // which predict 5 and 0.5
  const Matrix labels{{2, 1}};
  const auto loss = [&](const char* options) { return regression(options).value("loss", logits, labels); };
  BOOST_TEST(near(loss(R"("loss": "squared")"), (9 + 0.25) / 2));
  BOOST_TEST(near(loss(R"("loss": "absolute")"), (3 + 0.5) / 2));
  BOOST_TEST(near(loss(R"("loss": "huber", "delta": 1)"), (2.5 + 0.125) / 2));
  BOOST_TEST(near(loss(R"("loss": "quantile", "quantile": 0.8)"), (0.2 * 3 + 0.8 * 0.5) / 2));
  const Case squared = regression(R"("loss": "squared")");
  BOOST_TEST(near(squared.head->predict(logits).flat(), {5, 0.5}));
  BOOST_TEST(near(squared.value("mae/a", logits, labels), 3));
  BOOST_TEST(near(squared.value("rmse/b", logits, labels), 0.5));
  BOOST_TEST(near(squared.head->mean_loss({logits, labels}), (1.5 * 1.5 + 1) / 2));
}

BOOST_AUTO_TEST_CASE(the_poisson_loss_is_the_deviance_of_a_positive_rate) {
  const Case poisson = regression(R"("loss": "poisson")");
  const Matrix logits{{std::log(2.F), 0}};
  const Matrix labels{{3, 0}};
  BOOST_TEST(near(poisson.head->predict(logits).flat(), {6, 1}));
  BOOST_TEST(near(poisson.value("loss", logits, labels), (2 * (3 * std::log(0.5) + 3) + 2) / 2));
  BOOST_TEST(near(poisson.value("prediction/mean/a", logits, labels), 6));
}

BOOST_AUTO_TEST_CASE(several_heads_add_their_weighted_losses_and_suffix_their_metrics) {
  const Case heads = multi();
  const Matrix logits{{1, 0, 0, 0, 0, 0, 10, 0, 0}};
  const Matrix labels{{2, 1, 0, 1, 0}};
  const double last = std::log(1 + 2 * std::exp(-10));
  BOOST_TEST(near(heads.value("loss", logits, labels), 2 * 9 + 0.5 * std::log(3) + std::log(2) + last));
  BOOST_TEST(near(heads.value("loss/h1", logits, labels), 9));
  BOOST_TEST(heads.value("accuracy/h2", logits, labels) == 0);
  BOOST_TEST(heads.value("accuracy/h4", logits, labels) == 1);
  BOOST_TEST(heads.head->predict(logits).columns() == heads.schema.prediction_width());
  const LogitRange third = heads.head->logit_ranges().at(2);
  BOOST_TEST((third.name == "h3" && third.first == 4 && third.count == 2));
}

BOOST_AUTO_TEST_CASE(gradients_match_differences_of_the_loss) {
  for_each_case(1100, [](Case& each) {  // past every block of rows
    Matrix gradient = each.logits;
    Matrix hessian = each.logits;
    const double total = each.head->total_loss(each.examples(), {.gradient = gradient, .hessian = hessian});
    double by_rows = 0;
    for (std::size_t row = 0; row < 1100; ++row) by_rows += each.head->total_loss(each.examples().slice(row, 1), {});
    BOOST_TEST(near(total, by_rows));
    BOOST_TEST(std::ranges::min(hessian.flat()) > 0);
    for (const std::size_t row : {0, 700, 1099}) {
      for (std::size_t a = 0; a < each.logits.columns(); ++a) {
        const auto loss_at = [&](float step) {
          const Examples one = each.examples().slice(row, 1);
          Matrix moved(one.logits);
          moved(0, a) += step;
          return each.head->total_loss({moved, one.labels, one.weights}, {});
        };
        BOOST_TEST(near(gradient(row, a), (loss_at(0.01F) - loss_at(-0.01F)) / 0.02, 2e-3));
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(the_hessian_of_several_heads_is_coupled_only_within_each) {
  Case heads = multi(1);
  Matrix hessian = heads.logits;
  Matrix u = heads.logits;
  heads.head->total_loss(heads.examples(), {.hessian = hessian, .coupling = u});
  for (const LogitRange& range : heads.head->logit_ranges()) {
    const std::size_t a = range.first;
    const auto gradient_at = [&, start = heads.logits(0, a)](float step) {
      Matrix logits = heads.logits;
      logits(0, a) = start + step;
      Matrix gradient = logits;
      heads.head->total_loss({logits, heads.labels, heads.weights.flat()}, {.gradient = gradient});
      return gradient;
    };
    for (std::size_t b = 0; b < u.columns(); ++b) {
      const double off_diagonal = b > a && b < a + range.count ? -u(0, a) * u(0, b) : 0;
      BOOST_TEST(near(b == a ? hessian(0, a) : off_diagonal,
                      (gradient_at(0.01F)(0, b) - gradient_at(-0.01F)(0, b)) / 0.02, 1e-3));
    }
  }
}

BOOST_AUTO_TEST_CASE(no_nearby_constant_has_a_lower_loss_than_the_constant_logits) {
  for_each_case(400, [](Case& each) {
    const std::vector<float> best = each.head->constant_logits(each.labels, each.weights.flat());
    const auto loss_of = [&](const std::vector<float>& logits) {
      return each.head->mean_loss({repeat_row(logits, 400), each.labels, each.weights.flat()});
    };
    for (std::size_t a = 0; a < best.size(); ++a) {
      for (const float step : {-0.05F, 0.05F}) {
        std::vector<float> moved = best;
        moved[a] += step;
        BOOST_TEST(loss_of(moved) > loss_of(best));
      }
    }
  });
}

BOOST_AUTO_TEST_CASE(a_loss_allocates_nothing) {
  for_each_case(50, [](Case& each) {
    Matrix gradient = each.logits;
    each.head->total_loss(each.examples(), {.gradient = gradient});
    const std::size_t before = allocations_so_far();
    each.head->total_loss(each.examples(), {.gradient = gradient});
    const std::size_t after = allocations_so_far();
    BOOST_TEST(after == before);
  });
}

BOOST_AUTO_TEST_CASE(metrics_merged_from_random_splits_equal_one_pass) {
  const Registry registry = heads_and_metrics();
  for_each_case(300, [&](const Case& each) {
    const auto start = [&] {
      MetricSet metrics = each.head->metrics();
      const bool has_classes = !each.schema.targets.back().classes.empty();
      for (const char* type : has_classes ? std::vector{"auc", "brier", "top_k_accuracy"} : std::vector{"mape"}) {
        metrics.add(registry.make(Choice<MetricFunction>{type})->start(each.schema));
      }
      return metrics;
    };
    const Matrix predictions = each.head->predict(each.logits);
    Examples all = each.examples();
    all.predictions = predictions;
    MetricSet whole = start();
    whole.update(all);
    const Scores expected = whole.result();
    for (std::uint64_t seed = 0; seed < 5; ++seed) {
      Random random(seed);
      std::array parts{start(), start(), start()};
      for (std::size_t first = 0, count = 0; first < all.rows(); first += count) {
        count = std::min(random.below(60), all.rows() - first);
        parts.at(random.below(3)).update(all.slice(first, count));
      }
      parts[1].merge(parts[2]);
      parts[0].merge(parts[1]);
      const Scores merged = parts[0].result();
      for (const Score& score : expected) BOOST_TEST(near(find_score(merged, score.name).value, score.value, 1e-6));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_metric_function_sees_its_own_rows_features_and_wins_a_clash) {
  const Case rows = multilabel(1500);
  Matrix features(3000, 1);
  std::iota(features.flat().begin(), features.flat().end(), 0.F);
  std::vector<Row> later(1500);
  std::iota(later.begin(), later.end(), 1500);
  const MetricFunctions functions{std::make_shared<FeatureMean>("mine"), std::make_shared<FeatureMean>("auc")};
  const Scores scores = Scorer(rows.schema, *rows.head, functions).score({rows.logits, rows.labels}, features, later);
  BOOST_TEST(scores.size() == rows.head->score(rows.examples()).size() + 1);
  BOOST_TEST(find_score(scores, "mine").value == 2249.5);
  BOOST_TEST(find_score(scores, "auc").value == 2249.5);
}

BOOST_AUTO_TEST_CASE(options_that_do_not_go_together_are_refused) {
  BOOST_TEST(refuses([] { regression(R"("delta": 1)"); }, {"loss: huber"}));
  BOOST_TEST(refuses([] { regression(R"("quantile": 0.9)"); }, {"loss: quantile"}));
  BOOST_TEST(refuses([] { Case(R"({"type": "binary", "target": ["a", "b"]})", {}); }, {"one target", "multilabel"}));
  BOOST_TEST(refuses([] { Case(R"({"type": "multi", "heads": {}})", {}); }, {"at least one"}));
  BOOST_TEST(refuses([] { heads_and_metrics().make(Choice<MetricFunction>{"mape"})->start({.targets = {flag("a")}}); },
                     {"mape", "numbers"}));
}

BOOST_AUTO_TEST_CASE(a_positive_class_needs_only_one_of_the_targets_to_be_binary) {
  const std::string spec = R"({"type": "auto", "target": ["a", "b"], "positive": "no"})";
  BOOST_TEST(Case(spec, {kind("a"), flag("b")}).head->logits_dimension() == 4U);
  BOOST_TEST(refuses([&] { Case(spec, {kind("a"), number("b")}); }, {"head.positive", "two values"}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
