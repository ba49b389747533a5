#include "adanet/explain/explainer.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "adanet/graph/ops.h"
#include "adanet/machine/threads.h"
#include "tests/support/checks.h"
#include "tests/support/models.h"

namespace adanet::testing {
namespace {

using Formula = std::function<Value(const std::vector<Value>&)>;
const std::vector<Quantity> the_number{{0}};

/// A model of numeric columns, whose logits are a formula of them.
Model model_of(std::size_t columns, const Formula& formula, const Target& target = {"y"},
               const std::function<Value(Value)>& link = std::identity()) {
  Model model{.schema = {.targets = {target}}};
  const Value features = model.graph.input(features_input, Shape::rows_of(columns));
  std::vector<Value> x;
  for (std::size_t i = 0; i < columns; ++i) {
    model.schema.features.push_back({"x" + std::to_string(i)});
    x.push_back(select_columns(features, {static_cast<std::int32_t>(i)}));
  }
  const Value logits = formula(x);
  model.graph.add_network({ensemble_network, {{logits_output, logits.id()}, {predictions_output, link(logits).id()}}});
  return model;
}

/// Up to four of its first six columns act together, and it reads no others.
Value tangled(const std::vector<Value>& x) {
  return x[0] * 2 + x[1] * x[2] + relu(x[0] + x[3] - x[4] + x[5]) + sigmoid(x[1] * x[3] * x[5]) * 3;
}

Dataset normal_rows(std::size_t rows, std::size_t columns, std::uint64_t seed) {
  Random random(seed);
  Dataset data{Matrix(rows, columns)};
  for (float& value : data.features.flat()) value = static_cast<float>(random.normal());
  return data;
}

/// The definition: each column's mean gain over every order in which the columns can take the row's values.
std::vector<double> over_all_orders(const Model& model, std::span<const float> row, ConstView background) {
  std::vector<std::size_t> order(row.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<double> gains(row.size());
  double orders = 0;
  const auto mean_prediction = [&](const Matrix& rows) {
    const Matrix predictions = graph_predictions(model, rows);
    return std::accumulate(predictions.flat().begin(), predictions.flat().end(), 0.0) /
           static_cast<double>(rows.rows());
  };
  for (bool has_more = true; has_more; has_more = std::ranges::next_permutation(order).found, ++orders) {
    Matrix mixed(background);
    double before = mean_prediction(mixed);
    for (const std::size_t column : order) {
      for (std::size_t i = 0; i < mixed.rows(); ++i) mixed(i, column) = row[column];
      const double after = mean_prediction(mixed);
      gains[column] += after - std::exchange(before, after);
    }
  }
  for (double& gain : gains) gain /= orders;
  return gains;
}

double relative_error(std::span<const double> found, std::span<const double> truth) {
  double error = 0;
  double size = 0;
  for (std::size_t i = 0; i < truth.size(); ++i) {
    error += std::abs(found[i] - truth[i]);
    size += std::abs(truth[i]);
  }
  return error / size;
}

double total_of(const Explanation& explanation) {
  return std::accumulate(explanation.contributions.begin(), explanation.contributions.end(), explanation.base);
}

BOOST_AUTO_TEST_SUITE(explainers)

BOOST_AUTO_TEST_CASE(enumerated_contributions_are_shapley_values_and_sampled_ones_approach_them) {
  const Model model = model_of(6, tangled);
  const Dataset background = normal_rows(250, 6, 1);
  const Matrix row = normal_rows(1, 6, 2).features;
  const std::vector<double> truth = over_all_orders(model, row.row(0), background.features);
  const auto found = [&](std::optional<std::size_t> evaluations) {
    const Explainer explainer(model, sample_background(background), {.evaluations = evaluations});
    const Explanation explanation = explainer.explain(row, the_number).front();
    BOOST_TEST(near(total_of(explanation), graph_predictions(model, row)(0, 0)));
    return explanation.contributions;
  };
  BOOST_TEST(near(found({}), truth));
  BOOST_TEST(relative_error(found(1), truth) < 0.1);
  const double finer = relative_error(found(250 * 60), truth);
  BOOST_TEST(finer < 0.04);
  BOOST_TEST(finer > 1e-4);
}

BOOST_AUTO_TEST_CASE(one_pair_of_orders_is_exact_for_a_wide_model_whose_columns_act_in_twos) {
  constexpr std::size_t columns = 100;
  const Model model = model_of(columns, [](const std::vector<Value>& x) {
    Value sum = x[0] * x[1];
    for (std::size_t i = 2; i < columns; i += 2) sum = sum + x[i] * x[i + 1];
    return sum;
  });
  const Dataset background = normal_rows(50, columns, 1);
  const Matrix row = normal_rows(1, columns, 2).features;
  std::vector<double> truth(columns);
  for (std::size_t other = 0; other < background.rows(); ++other) {
    const std::span<const float> b = background.features.row(other);
    for (std::size_t i = 0; i < columns; ++i) truth[i] += (row(0, i) - b[i]) * (row(0, i ^ 1U) + b[i ^ 1U]) / 2 / 50;
  }
  BOOST_TEST(near(Explainer(model, sample_background(background)).explain(row, the_number)[0].contributions, truth));
}

BOOST_AUTO_TEST_CASE(a_row_is_explained_alike_in_any_company_and_on_any_threads) {
  const Model model = model_of(8, tangled);
  const Background background = sample_background(normal_rows(600, 8, 1));
  const Matrix rows = normal_rows(5, 8, 2).features;
  const ExplainEffort effort{.evaluations = 10'000};
  std::vector<Explanation> together;
  with_threads(3, [&] { together = Explainer(model, background, effort).explain(rows, the_number); });
  const Explanation alone = Explainer(model, background, effort).explain(rows.view().slice(3, 1), the_number).front();
  BOOST_TEST(alone.base == together[3].base);
  BOOST_TEST(alone.contributions == together[3].contributions);
  BOOST_TEST(alone.contributions[7] == 0);
}

BOOST_AUTO_TEST_CASE(a_few_chosen_rows_stand_for_a_large_weighted_table) {
  constexpr std::size_t columns = 6;
  const Model model =
      model_of(columns, [](const std::vector<Value>& x) { return weighted_sum(x, {1, 1, 1, 1, 1, 1}); });
  for (std::uint64_t seed = 0; seed < 3; ++seed) {
    Dataset table = normal_rows(20'000, columns, seed);
    for (std::size_t i = 0; i < table.rows(); ++i) table.weights.push_back(table.features(i, 0) > 0 ? 3 : 1);
    const Explainer explainer(model, sample_background(table), {.background_rows = 64});
    BOOST_TEST(explainer.background().rows() == 64U);
    // Each is minus its column's weighted mean, which a random sample of this size would miss by 0.125.
    BOOST_TEST(near(explainer.explain(Matrix(1, columns), the_number)[0].contributions, {-0.399, 0, 0, 0, 0, 0}, 0.07));
  }
}

BOOST_AUTO_TEST_CASE(a_rare_value_with_a_large_effect_counts_for_its_true_share) {
  const Model model = model_of(2, [](const std::vector<Value>& x) { return weighted_sum(x, {1, 1}); });
  Dataset table = normal_rows(4000, 2, 0);
  for (std::size_t i = 0; i < table.rows(); ++i) table.features(i, 0) = i % 40 == 0 ? 40 : 0;
  const Explainer explainer(model, sample_background(table), {.background_rows = 64});
  // Its mean is 1. One such row among 64 equal ones would give 0.625, and two 1.25.
  BOOST_TEST(near(explainer.explain(Matrix(1, 2), the_number)[0].contributions[0], -1, 0.03));
}

BOOST_AUTO_TEST_CASE(log_odds_are_accurate_however_sure_the_prediction) {
  const Background background = sample_background({Matrix{{0}, {1}}});
  const Target two{.task = Task::binary, .classes = {"no", "yes"}};
  const Target three{.task = Task::multiclass, .classes = {"a", "b", "c"}};
  const Explainer binary(
      model_of(
          1, [](const auto& x) { return x[0] * 1; }, two, [](Value z) { return sigmoid(concat({-z, z})); }),
      background);
  const Explainer multiclass(model_of(
                                 1, [](const auto& x) { return concat({x[0] * 0, x[0], x[0] * 0}); }, three,
                                 [](Value z) { return softmax(z); }),
                             background);
  for (const float x : {-500.F, -60.F, -3.F, 20.F, 60.F, 90.F, 500.F}) {
    const std::vector<Quantity> second{{0, 1}};
    BOOST_TEST(near(total_of(binary.explain(Matrix{{x}}, second)[0]), x));
    BOOST_TEST(near(total_of(multiclass.explain(Matrix{{x}}, second)[0]), x - std::log(2)));
  }
}

BOOST_AUTO_TEST_CASE(logits_that_are_not_log_odds_are_never_taken_for_them) {
  const Model model = model_of(
      1, [](const auto& x) { return x[0] * 1; }, {.task = Task::binary, .classes = {"no", "yes"}},
      [](Value z) { return sigmoid(concat({z * 4, z * -4})); });
  const Explainer explainer(model, sample_background({Matrix{{0}, {1}}}));
  const std::vector<Quantity> positive{{0, 1}};
  BOOST_TEST(near(total_of(explainer.explain(Matrix{{15}}, positive)[0]), -60));
  BOOST_TEST(near(total_of(explainer.explain(Matrix{{500}}, positive)[0]), -80, 0.1));
}

BOOST_AUTO_TEST_CASE(the_predicted_class_is_the_one_that_the_models_decision_gives) {
  const Target target{.task = Task::multiclass, .classes = {"a", "b", "c"}, .decision = {.offsets = {0, 0, 5}}};
  const Model model = model_of(3, [](const auto& x) { return concat(x); }, target, [](Value z) { return softmax(z); });
  const Explainer explainer(model, sample_background(normal_rows(5, 3, 1)));
  const std::vector<Explanation> found = explainer.explain(Matrix{{1, 0, 0}, {0, 9, 0}}, std::array{Quantity{}});
  BOOST_CHECK(found[0].quantity.of_class == 2);
  BOOST_CHECK(found[1].quantity.of_class == 1);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
