#include "estimator/intervals/inherit_intervals.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "estimator/intervals/calibration.h"

namespace adanet::conformal {
namespace {

/// Multiples of the golden ratio fill the range from −1 to 1 more evenly than chance does.
float draw_scaled_error(const ErrorTable& table, float prediction, std::size_t draw) {
  const double signed_level = 2 * std::fmod(static_cast<double>(draw) * std::numbers::phi, 1.0) - 1;
  const Bounds quantiles = table.quantiles(table.band_of(prediction), std::abs(signed_level));
  return static_cast<float>(signed_level < 0 ? quantiles.lower : quantiles.upper);
}

}  // namespace

std::shared_ptr<const Intervals> inherit_intervals(const Intervals& taught, ConstView features, ConstView teacher,
                                                   ConstView student) {
  const std::size_t draws = std::max<std::size_t>(60'000 / taught.tables.size(), 10'000);
  const Matrix teacher_spreads = taught.spreads(features, teacher);
  const Matrix student_spreads = taught.spreads(features, student);
  Intervals intervals{taught.spread_model};
  for (std::size_t j = 0; j < taught.tables.size(); ++j) {
    const ErrorTable& table = taught.tables[j];
    std::vector<ScaledError> errors;
    for (std::size_t draw = 0; draw < draws; ++draw) {
      const std::size_t row = draw * features.rows / draws;
      const float noise = teacher_spreads(row, j) * draw_scaled_error(table, teacher(row, j), draw);
      errors.push_back({student(row, j), teacher(row, j) - student(row, j) + noise, student_spreads(row, j)});
    }
    sort_errors(errors);
    if (errors.size() < draws) return nullptr;
    intervals.tables.push_back(calibrate(errors, {.top_level = table.levels.back(), .edges = table.edges}));
    intervals.tables.back().gap_above_zero = table.gap_above_zero;
    intervals.tables.back().never_negative = table.never_negative;
  }
  return std::make_shared<const Intervals>(std::move(intervals));
}

}  // namespace adanet::conformal
