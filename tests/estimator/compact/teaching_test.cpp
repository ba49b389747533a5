#include <boost/test/unit_test.hpp>
#include <cmath>
#include <set>

#include "adanet/graph/execution/predict.h"
#include "adanet/graph/ops.h"
#include "adanet/machine/threads.h"
#include "estimator/compact/imitation.h"
#include "estimator/compact/row_maker.h"
#include "estimator/compact/student_network.h"
#include "tests/support/checks.h"
#include "tests/support/numbers.h"

namespace adanet::testing {
namespace {

using compaction::Imitation;
using compaction::RowMaker;

const Schema three_targets{.targets = {{"size", Task::regression},
                                       {"flag", Task::binary, {"n", "y"}},
                                       {"kind", Task::multiclass, {"a", "b", "c"}}}};

BOOST_AUTO_TEST_SUITE(teaching)

BOOST_AUTO_TEST_CASE(the_loss_is_half_the_squares_of_numbers_and_the_divergence_of_classes) {
  // The teacher gives 1/4 and 3/4, and 1/4, 1/4 and 1/2. The student finds all alike.
  const Matrix teacher{{3, std::log(3.F), 0, 0, std::log(2.F)}};
  const Matrix student{{1, 0, 7, 7, 7}};
  const double binary = 0.25 * std::log(0.5) + 0.75 * std::log(1.5);
  const double multiclass = 0.5 * std::log(0.75) + 0.5 * std::log(1.5);
  BOOST_TEST(near(Imitation(three_targets, 5).total_loss({student, teacher}, {}), 2 + binary + multiclass));
  BOOST_TEST(near(Imitation(three_targets, 5).total_loss({teacher, teacher}, {}), 0));

  Schema of_a_plugin = three_targets;
  of_a_plugin.head = Setting::Map{{"type", "ordinal"}};
  BOOST_TEST(near(Imitation(of_a_plugin, 5).total_loss({Matrix{{1, 0, 0, 0, 2}}, Matrix(1, 5)}, {}), 2.5));
}

BOOST_AUTO_TEST_CASE(its_derivatives_match_differences_at_a_temperature_and_on_top_of_other_logits) {
  Random random(1);
  const Imitation head(three_targets, 5, 2);
  const Matrix labels = random_matrix(1, 10, random, -2, 2);
  const Matrix logits = random_matrix(1, 5, random, -2, 2);
  Matrix gradient(1, 5);
  Matrix hessian(1, 5);
  const double loss = head.total_loss({logits, labels}, {.gradient = gradient, .hessian = hessian});
  for (std::size_t i = 0; i < 5; ++i) {
    const auto moved = [&](float step) {
      Matrix there = logits;
      there(0, i) += step;
      return head.total_loss({there, labels}, {});
    };
    BOOST_TEST(near(gradient(0, i), (moved(0.01F) - moved(-0.01F)) / 0.02, 1e-3));
    BOOST_TEST(near(hessian(0, i), (moved(0.1F) - 2 * loss + moved(-0.1F)) / 0.01, 2e-3));
  }
}

BOOST_AUTO_TEST_CASE(the_best_constant_has_the_teachers_mean_probability) {
  const Schema schema{.targets = {three_targets.targets[1]}};
  const Matrix labels{{std::log(9.F)}, {0}};  // 0.9 and 0.5
  BOOST_TEST(near(Imitation(schema, 1).constant_logits(labels, {}), {std::log(0.7 / 0.3)}, 1e-3));
}

/// A number, a category that goes with its sign, and a date's two parts.
struct MixedRows {
  Schema schema{.features = {{"x"},
                             {"side", ColumnType::categorical, false, 0, {"left", "right"}},
                             {.name = "day", .part = Part::days},
                             {.name = "day", .part = Part::weekday}}};
  Matrix rows{2000, 4};

  MixedRows() {
    Random random(1);
    for (std::size_t row = 0; row < rows.rows(); ++row) {
      const auto x = static_cast<float>(random.normal());
      const std::size_t day = random.below(300);
      std::ranges::copy(std::array{x, x < 0 ? 1.F : 2.F, static_cast<float>(day), static_cast<float>(day % 7)},
                        rows.row(row).begin());
    }
  }
};

BOOST_FIXTURE_TEST_CASE(made_up_rows_are_new_but_keep_to_what_is_possible, MixedRows) {
  const Matrix made = RowMaker(schema, rows, Random(1)).make(1000, {}, Random(2));
  const std::set<float> known(rows.flat().begin(), rows.flat().end());
  int new_numbers = 0;
  int on_the_wrong_side = 0;
  for (std::size_t row = 0; row < made.rows(); ++row) {
    BOOST_REQUIRE(made(row, 1) == 1 || made(row, 1) == 2);
    BOOST_REQUIRE(std::fmod(made(row, 2), 7.F) == made(row, 3));
    new_numbers += known.contains(made(row, 0)) ? 0 : 1;
    on_the_wrong_side += (made(row, 0) < 0) == (made(row, 1) == 1) ? 0 : 1;
  }
  BOOST_TEST((new_numbers > 200 && new_numbers < 300));
  BOOST_TEST(on_the_wrong_side < 10);  // Rows that were mixed at random would give 250.
}

BOOST_FIXTURE_TEST_CASE(made_up_rows_do_not_depend_on_the_threads, MixedRows) {
  std::vector<Matrix> made;
  for (const std::size_t threads : {1, 3})
    with_threads(threads, [&] { made.push_back(RowMaker(schema, rows, Random(1)).make(1000, {0.1, 0.5}, Random(2))); });
  BOOST_CHECK(made[0] == made[1]);
}

BOOST_AUTO_TEST_CASE(the_scales_of_the_inputs_move_into_the_first_layer) {
  FoldModel network;
  Graph& graph = network.graph;
  const Value x = graph.input(features_input, Shape::rows_of(2)) * graph.parameter("input_scale", {{2}}, {2, -1});
  const Value weights = graph.parameter("weights", {{2, 3}}, {1, 2, 3, 4, 5, 6});
  network.logits = affine(x, weights, graph.parameter("bias", {{3}}, {0, 0, 1})).id();
  const FoldModel folded = compaction::without_input_scale(network);
  BOOST_TEST(folded.graph.parameters().size() == 2U);
  BOOST_TEST(near(predict(folded.graph, folded.logits, Matrix{{1, 10}}).flat(), {2 - 40, 4 - 50, 6 - 60 + 1}));
}

BOOST_AUTO_TEST_CASE(knots_span_a_column_and_are_not_spent_on_one_common_value) {
  const Schema schema{.features = {{"mostly zero"}, {"flag"}, {"few"}}};
  Matrix rows(5000, 3);
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    const auto number = static_cast<float>(row);
    std::ranges::copy(
        std::array{row % 10 == 0 ? number : 0, std::fmod(number, 2.F), row < 9 ? not_a_number : std::fmod(number, 3.F)},
        rows.row(row).begin());
  }
  const compaction::Knots knots(schema, rows);
  BOOST_TEST(knots.columns == std::vector({0, 2}));
  const std::vector<float>& sparse = knots.places.at(0);
  BOOST_TEST((sparse.front() == 0 && sparse.back() == 4990 && sparse.size() > 55 && sparse.size() <= 64));
  BOOST_TEST(knots.places.at(1) == std::vector({0.F, 1.F, 2.F}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
