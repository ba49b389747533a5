#include <boost/test/unit_test.hpp>
#include <cmath>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/layers.h"
#include "adanet/graph/ops.h"
#include "heads/head.h"
#include "tests/support/gradients.h"
#include "tests/support/instruction_sets.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

/// Random rows for a head. No classes means regression.
struct Batch {
  Target target;
  std::unique_ptr<Head> head;
  Matrix logits;
  Matrix labels;
  Matrix weights;

  Batch(std::size_t classes, std::size_t rows, bool weighted)
      : target{.classes = std::vector<std::string>(classes), .mean = 3, .scale = 2} {
    if (classes > 0) target.task = classes == 2 ? Task::binary : Task::multiclass;
    head = make_head(target);
    Random random(classes);
    logits = random_matrix(rows, head->logits_dimension(), random, -3, 3);
    labels = classes == 0 ? random_matrix(rows, 1, random, 0, 6) : random_classes(rows, classes, random);
    if (weighted) weights = random_matrix(rows, 1, random, 0, 3);
  }

  Examples examples() const { return {logits, labels, weights.flat()}; }

  /// The textbook loss of a row, in double precision, with two of its logits nudged.
  double plain_loss(std::size_t row, std::size_t a = 0, double by_a = 0, std::size_t b = 0, double by_b = 0) const {
    std::vector<double> z = doubles(logits.row(row));
    z[a] += by_a;
    z[b] += by_b;
    const double label = labels(row, 0);
    const double weight = examples().weight(row);
    if (target.task == Task::regression) return weight * std::pow(z[0] - (label - target.mean) / target.scale, 2);
    if (target.task == Task::binary) z.insert(z.begin(), 0);
    double sum = 0;
    for (const double logit : z) sum += std::exp(logit);
    return weight * (std::log(sum) - z[static_cast<std::size_t>(label)]);
  }

  static constexpr double h = 1e-4;
  double slope(std::size_t row, std::size_t a) const {
    return (plain_loss(row, a, h) - plain_loss(row, a, -h)) / (2 * h);
  }
  double curvature(std::size_t row, std::size_t a, std::size_t b) const {
    return (plain_loss(row, a, h, b, h) - plain_loss(row, a, h, b, -h) - plain_loss(row, a, -h, b, h) +
            plain_loss(row, a, -h, b, -h)) /
           (4 * h * h);
  }
};

void for_each_head(std::size_t rows, const std::function<void(Batch&)>& check) {
  for (const std::size_t classes : {0, 2, 3, 19}) {
    for (const bool weighted : {false, true}) {
      Batch batch(classes, rows, weighted);
      BOOST_TEST_CONTEXT(classes << " classes, weighted: " << weighted) {
        on_each_instruction_set([&] { check(batch); });
      }
    }
  }
}

void check_derivatives(const Batch& batch) {
  double total = 0;
  std::vector<double> slopes;
  std::vector<double> curvatures;
  for (std::size_t row = 0; row < batch.logits.rows(); ++row) {
    total += batch.plain_loss(row);
    for (std::size_t a = 0; a < batch.logits.columns(); ++a) {
      slopes.push_back(batch.slope(row, a));
      curvatures.push_back(batch.curvature(row, a, a));
    }
  }
  Matrix gradient = batch.logits;
  Matrix hessian = batch.logits;
  BOOST_TEST(near(batch.head->total_loss(batch.examples(), {}), total));
  BOOST_TEST(near(batch.head->total_loss(batch.examples(), {.gradient = gradient, .hessian = hessian}), total));
  BOOST_TEST(near(gradient.flat(), slopes));
  BOOST_TEST(near(hessian.flat(), curvatures));
}

BOOST_AUTO_TEST_SUITE(head_losses)

BOOST_AUTO_TEST_CASE(loss_gradient_and_hessian_match_the_textbook_loss_and_its_differences) {
  for_each_head(1, check_derivatives);
  for_each_head(531, check_derivatives);  // past every kernel's block of rows
  const Batch many_classes(270, 2, true);
  on_each_instruction_set([&] { check_derivatives(many_classes); });
}

BOOST_AUTO_TEST_CASE(the_coupling_gives_the_hessian_off_its_diagonal) {
  for_each_head(3, [](const Batch& batch) {
    BOOST_REQUIRE(batch.head->couples_logits() == (batch.logits.columns() > 1));
    if (!batch.head->couples_logits()) return;
    Matrix u = batch.logits;
    batch.head->total_loss(batch.examples(), {.coupling = u});
    for (std::size_t row = 0; row < u.rows(); ++row) {
      for (std::size_t a = 1; a < u.columns(); ++a)
        BOOST_TEST(near(-u(row, a) * u(row, a / 2), batch.curvature(row, a, a / 2)));
    }
  });
}

BOOST_AUTO_TEST_CASE(the_loss_op_matches_differences) {
  for_each_head(9, [](Batch& batch) {
    Random random(1);
    Matrix table = random_matrix(9, 4, random);
    for (std::size_t row = 0; row < 9; ++row) {
      table(row, 2) = batch.labels(row, 0);
      table(row, 3) = batch.examples().weight(row);
    }
    Graph graph;
    const Value x = graph.input(features_input, Shape::rows_of(4));
    const Value logits = dense(select_columns(x, {0, 1}), batch.logits.columns(), "logits");
    const Value weights = batch.weights.rows() == 0 ? Value() : select_columns(x, {3});
    BOOST_TEST(gradients_match_differences(batch.head->loss(logits, select_columns(x, {2}), weights) * 3, table));
  });
}

BOOST_AUTO_TEST_CASE(no_constant_has_a_lower_loss_than_the_constant_logits) {
  for_each_head(400, [](Batch& batch) {
    batch.logits = repeat_row(batch.head->constant_logits(batch.labels, batch.weights.flat()), 400);
    for (const std::size_t a : {std::size_t{0}, batch.logits.columns() - 1}) {
      double slope = 0;
      for (std::size_t row = 0; row < 400; ++row) slope += batch.slope(row, a) / 400;
      BOOST_TEST(near(slope, 0));
    }
  });
}

BOOST_AUTO_TEST_CASE(a_logit_that_is_not_a_number_spoils_the_loss) {
  for_each_head(5, [](Batch& batch) {
    batch.logits.flat().back() = not_a_number;
    BOOST_TEST(std::isnan(batch.head->total_loss(batch.examples(), {})));
  });
}

BOOST_AUTO_TEST_CASE(predictions_are_probabilities_or_in_the_targets_units) {
  const auto predictions = [](std::size_t classes, const Matrix& logits) {
    Graph graph;
    const Value output =
        Batch(classes, 1, false).head->predictions(graph.input(features_input, Shape::rows_of(logits.columns())));
    return predict(graph, output.id(), logits);
  };
  BOOST_TEST(near(predictions(0, {{0}, {-1}}).flat(), {3, 1}));
  BOOST_TEST(near(predictions(2, {{std::log(3.F)}}).flat(), {0.25, 0.75}));
  BOOST_TEST(near(std::log(predictions(2, {{30}})(0, 0)), -30));
  BOOST_TEST(near(predictions(3, {{0, 0, std::log(2.F)}}).flat(), {0.25, 0.25, 0.5}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
