#include "adanet/data/checks/rounded_relation.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <span>

namespace adanet {
namespace {

/// Relative errors: of float32, and of the six digits to which many programs print.
constexpr double stored_precision = 1.2e-7;
constexpr double printed_precision = 1e-5;

struct Grid {
  /// The largest of 1, 5, 10, 50 and so on, or their tenths, of which every number is a multiple.
  double step = 0;
  double span = 0;
  std::size_t distinct = 0;
};

Grid grid_of(const StoredNumbers& numbers) {
  std::vector<double> sorted = numbers.stored;
  std::ranges::sort(sorted);
  sorted.erase(std::unique(sorted.begin(), sorted.end()), sorted.end());
  Grid grid{.span = sorted.back() - sorted.front(), .distinct = sorted.size()};
  const double top = std::pow(10, std::ceil(std::log10(grid.span)));
  for (int halvings = 0; grid.span > 0 && halvings < 30; ++halvings) {
    const int decades = halvings / 2;
    grid.step = top / std::pow(10, decades) / (1 + halvings % 2);
    const auto is_multiple = [&](double stored) {
      return std::abs(std::remainder(stored + numbers.offset, grid.step)) <=
             stored_precision * std::abs(stored) + 1e-14 * std::abs(numbers.offset);
    };
    if (std::ranges::all_of(sorted, is_multiple)) break;
  }
  return grid;
}

/// A number on some scale, with the widths there of the intervals that round to it.
struct Rounded {
  double value = 0;
  double rounding = 0;
  double printing = 0;
};
using Axis = std::vector<Rounded>;

/// The numbers as they are, and where that can be taken, as log(x) and log(1 + x).
std::vector<Axis> axes_of(const StoredNumbers& numbers, double step) {
  std::vector<Axis> axes(1);
  for (const double stored : numbers.stored) axes[0].push_back({stored, step, printed_precision * std::abs(stored)});
  for (const double shift : {numbers.offset, numbers.offset + 1}) {
    if (std::ranges::min(numbers.stored) + shift <= 0) continue;
    Axis logarithms = axes[0];
    for (Rounded& each : logarithms) {
      const double number = each.value + shift;
      each = {std::log(number), each.rounding / number, each.printing / number};
    }
    axes.push_back(std::move(logarithms));
  }
  return axes;
}

struct StraightLine {
  double slope = 0;
  double intercept = 0;
};

/// By least squares, with each error counted in its own width.
StraightLine fit_line(const Axis& x, const Axis& y, std::span<const double> widths) {
  double total = 0;
  double mean_x = 0;
  double mean_y = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double weight = 1 / (widths[i] * widths[i]);
    total += weight;
    mean_x += (x[i].value - mean_x) * weight / total;
    mean_y += (y[i].value - mean_y) * weight / total;
  }
  double covariance = 0;
  double variance = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double pull = (x[i].value - mean_x) / (widths[i] * widths[i]);
    covariance += pull * (y[i].value - mean_y);
    variance += pull * (x[i].value - mean_x);
  }
  return {covariance / variance, mean_y - covariance / variance * mean_x};
}

/// The errors about the best line, over those that rounding would give. Nothing if one is beyond any rounding.
std::optional<double> error_ratio(const Axis& x, const Axis& y, bool is_x_rounded) {
  std::vector<double> widths(x.size(), 1);
  std::vector<double> reaches(x.size());
  const double slope = std::abs(fit_line(x, y, widths).slope);
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double from_x = slope * std::max(is_x_rounded ? x[i].rounding : 0, x[i].printing);
    const double from_y = std::max(y[i].rounding, y[i].printing);
    widths[i] = std::hypot(from_x, from_y);
    reaches[i] = 0.65 * (from_x + from_y);  // half, and some for the line's own error
  }
  const StraightLine line = fit_line(x, y, widths);
  double squares = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    const double error = y[i].value - line.slope * x[i].value - line.intercept;
    if (!(std::abs(error) <= reaches[i])) return std::nullopt;
    squares += error * error / (widths[i] * widths[i]);
  }
  return std::sqrt(12 * squares / static_cast<double>(x.size()));  // an even spread of width 1 has a variance of 1/12
}

}  // namespace

bool differ_only_by_rounding(const StoredNumbers& feature, const StoredNumbers& target) {
  constexpr std::size_t least_distinct = 5;  // some curve passes near any fewer
  const Grid feature_grid = grid_of(feature);
  const Grid target_grid = grid_of(target);
  if (std::min(feature_grid.distinct, target_grid.distinct) < least_distinct) return false;
  // One row for each year, say, is no rounding of what grew steadily over those years.
  const std::size_t rows = feature.stored.size();
  const bool is_series =
      feature_grid.distinct == rows && feature_grid.span < 2 * feature_grid.step * static_cast<double>(rows);
  if (is_series) return false;
  const std::vector<Axis> target_axes = axes_of(target, target_grid.step);
  for (const Axis& x : axes_of(feature, feature_grid.step)) {
    for (const Axis& y : target_axes) {
      if (error_ratio(x, y, false)) return true;
      // Errors that a coarse feature's rounding could hide, but that are smaller than it would make, are noise.
      if (error_ratio(x, y, true).value_or(0) > 0.8) return true;
    }
  }
  return false;
}

}  // namespace adanet
