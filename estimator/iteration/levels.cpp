#include "estimator/iteration/levels.h"

#include <algorithm>

#include "ensemble/steering.h"

namespace adanet {
namespace {

/// The head's loss on some rows, against a shift of one logit.
struct Tilt {
  double slope = 0;
  /// Of the slope, by chance.
  double variance = 0;
  double curvature = 0;

  /// Newton's step, cut down by the share of it that chance would explain.
  double evident_step() const {
    if (slope * slope <= variance || curvature <= 0) return 0;
    // A class that the logits all but rule out has next to no curvature.
    return std::clamp(-(slope - variance / slope) / curvature, -1.0, 1.0);
  }

  bool is_clear() const {
    constexpr double standard_errors = 2.5;
    return slope * slope > standard_errors * standard_errors * variance;
  }
};

std::vector<Tilt> tilts_of(const Head& head, ConstView logits, const Labels& labels) {
  Matrix gradient(logits.rows, logits.columns);
  Matrix hessian(logits.rows, logits.columns);
  head.total_loss({logits, labels.values, labels.weights}, {.gradient = gradient, .hessian = hessian});
  std::vector<Tilt> tilts(logits.columns);
  for (std::size_t row = 0; row < logits.rows; ++row) {
    for (std::size_t logit = 0; logit < tilts.size(); ++logit) {
      const double own = gradient(row, logit);
      tilts[logit].slope += own;
      tilts[logit].variance += own * own;
      tilts[logit].curvature += hessian(row, logit);
    }
  }
  return tilts;
}

}  // namespace

RowRange latest_stretch(const Splits& splits) {
  constexpr std::size_t enough = 1000;
  const std::size_t all = splits.validated().count;
  const std::size_t count =
      std::min(splits.cross_fits.empty() ? all : splits.cross_fits.back().validated.count, enough);
  return {all - count, count};
}

std::vector<Row> validated_rows(const Splits& splits, RowRange range) {
  const std::vector<Row> scored = splits.scored_rows();
  const auto rows = std::span(scored).subspan(splits.validated().first + range.first, range.count);
  return {rows.begin(), rows.end()};
}

std::vector<double> shift_to_level(const Problem& problem, ConstView logits, std::span<const Row> rows) {
  // Classes compete, so whole steps for all of them at once could go twice too far.
  constexpr double damping = 0.5;
  constexpr int steps = 12;
  const Labels labels = gather_labels(problem.data, rows);
  std::vector<double> shift(logits.columns);
  for (int taken = 0; taken < steps; ++taken) {
    const std::vector<Tilt> tilts = tilts_of(*problem.head, shifted(logits, shift), labels);
    for (std::size_t logit = 0; logit < shift.size(); ++logit) shift[logit] += damping * tilts[logit].evident_step();
  }
  return shift;
}

Matrix shifted(ConstView logits, std::span<const double> shift) {
  Matrix moved(logits);
  for (std::size_t row = 0; row < moved.rows(); ++row) {
    for (std::size_t logit = 0; logit < shift.size(); ++logit) moved(row, logit) += static_cast<float>(shift[logit]);
  }
  return moved;
}

bool leans_on_purpose(const Problem& problem) { return problem.objective && steers_level(*problem.objective); }

std::vector<double> shift_that_undoes_steering(const Problem& problem, ConstView validated_logits) {
  if (!leans_on_purpose(problem)) return {};
  return shift_to_level(problem, validated_logits, validated_rows(problem.splits, {0, validated_logits.rows}));
}

bool has_drifted(const Problem& problem, ConstView validated_logits) {
  const RowRange latest = latest_stretch(problem.splits);
  const Labels labels = gather_labels(problem.data, validated_rows(problem.splits, latest));
  const auto is_off = [&](ConstView logits) {
    return std::ranges::any_of(tilts_of(*problem.head, logits, labels), &Tilt::is_clear);
  };
  const Labels all = gather_labels(problem.data, validated_rows(problem.splits, {0, validated_logits.rows}));
  return is_off(validated_logits.slice(latest.first, latest.count)) ||
         is_off(repeat_row(problem.head->constant_logits(all.values, all.weights), latest.count));
}

}  // namespace adanet
