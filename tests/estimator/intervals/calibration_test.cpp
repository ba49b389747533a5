#include "estimator/intervals/calibration.h"

#include <cmath>

#include "estimator/intervals/inherit_intervals.h"
#include "tests/support/checks.h"

namespace adanet::testing {
namespace {

using namespace conformal;

/// The errors 1, 2, 3 and so on, all of one prediction.
std::vector<ScaledError> ranks(int count) {
  std::vector<ScaledError> errors;
  for (int rank = 1; rank <= count; ++rank) errors.push_back({.error = static_cast<float>(rank)});
  return errors;
}

std::vector<double> quantiles_of(const ErrorTable& table, double level, std::size_t band = 0) {
  const Bounds quantiles = table.quantiles(band, level);
  return {quantiles.lower, quantiles.upper};
}

BOOST_AUTO_TEST_SUITE(calibration)

BOOST_AUTO_TEST_CASE(the_ranks_allow_for_the_new_row) {
  BOOST_TEST(near(quantiles_of(calibrate(ranks(99)), 0.9), {5, 95}));
  BOOST_TEST(near(quantiles_of(calibrate(ranks(98)), 0.9), {4, 95}));
  BOOST_TEST(near(quantiles_of(calibrate(ranks(19)), 0.9), {1, 19}));
  BOOST_TEST(highest_level(ranks(19)) == 0.9);
  BOOST_TEST(highest_level(ranks(18)) < 0.9);
  BOOST_TEST(highest_level(ranks(1)) == 0);
}

BOOST_AUTO_TEST_CASE(a_few_heavy_rows_support_no_higher_level_than_they_would_alone) {
  std::vector<ScaledError> errors = ranks(1000);
  for (std::size_t i = 0; i < 9; ++i) errors[i].weight = 1e7;
  BOOST_TEST(near(highest_level(errors), 0.8));
}

BOOST_AUTO_TEST_CASE(copies_lower_the_level_for_other_rows_but_only_a_little) {
  BOOST_TEST(near(quantiles_of(calibrate(ranks(9999), {.share_of_copies = 0.1}), 0.9), {545, 9455}));
  BOOST_TEST(near(quantiles_of(calibrate(ranks(9999), {.share_of_copies = 1}), 0.9), {567, 9433}));
}

BOOST_AUTO_TEST_CASE(equal_predictions_share_a_band_and_a_small_band_borrows_its_far_tails) {
  std::vector<ScaledError> errors = ranks(2000);
  for (std::size_t i = 850; i < 1149; ++i) errors[i].prediction = 1;
  const ErrorTable table = calibrate(errors);
  BOOST_TEST(near(table.edges, {0}));
  BOOST_TEST(near(quantiles_of(table, 0.9, 1), {865, 1135}));
  BOOST_TEST(near(quantiles_of(table, 0.999, 1), {1, 2000}));
}

BOOST_AUTO_TEST_CASE(a_students_intervals_add_its_disagreement_to_its_teachers_errors) {
  Random random(1);
  std::vector<ScaledError> errors(20'000);
  for (ScaledError& error : errors) error = {.error = static_cast<float>(3 * random.normal())};
  sort_errors(errors);
  const Intervals taught{.tables = {calibrate(errors)}};
  const Matrix teacher(4000, 1);
  Matrix student = teacher;
  for (float& number : student.flat()) number = static_cast<float>(4 * random.normal());

  const auto inherited = [&](const Matrix& numbers) {
    return quantiles_of(inherit_intervals(taught, teacher, teacher, numbers)->tables[0], 0.9);
  };
  BOOST_TEST(near(inherited(teacher), quantiles_of(taught.tables[0], 0.9), 0.005));
  BOOST_TEST(near(inherited(student), {-1.645 * 5, 1.645 * 5}, 0.04));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace adanet::testing
