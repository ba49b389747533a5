#include "estimator/intervals/calibration.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace adanet::conformal {
namespace {

/// The usual levels are exact. A tail curves outwards, so that interpolating between them errs on the wide side.
constexpr std::array tabled_levels{0.0,   0.2,  0.4,  0.5,  0.6,  0.7,  0.75,  0.8,   0.85,  0.9,
                                   0.925, 0.95, 0.96, 0.97, 0.98, 0.99, 0.995, 0.998, 0.999, 0.9995};

/// Errors in rising order, and how much weight they have.
class Distribution {
 public:
  Distribution() = default;
  explicit Distribution(std::span<const ScaledError> errors) {
    for (const ScaledError& error : errors) add(error);
  }

  void add(const ScaledError& error) {
    values_.push_back(error.scaled);
    weight_before_.push_back(weight_before_.back() + error.weight);
    squares_ += double{error.weight} * error.weight;
  }

  /// As many equal rows would tell as much.
  double effective_rows() const { return squares_ > 0 ? total() * total() / squares_ : 0; }
  bool supports(double level) const { return spare_weight(level) >= 0; }
  double highest_level() const {
    constexpr double steps = 1e4;
    const double rows = effective_rows();
    return std::max(std::floor(steps * (rows - 1) / (rows + 1)) / steps, 0.0);
  }

  // If it does not support the level, these are its extremes.
  float lower(double level) const {
    const auto first_needed =
        std::upper_bound(weight_before_.begin() + 1, weight_before_.end() - 1, spare_weight(level));
    return values_[static_cast<std::size_t>(first_needed - weight_before_.begin()) - 1];
  }
  float upper(double level) const {
    const auto end =
        std::lower_bound(weight_before_.begin() + 1, weight_before_.end() - 1, total() - spare_weight(level));
    return values_[static_cast<std::size_t>(end - weight_before_.begin()) - 1];
  }

 private:
  double total() const { return weight_before_.back(); }

  /// What may lie beyond each bound. The new row counts as one more, which might lie there too.
  double spare_weight(double level) const {
    constexpr double rounding = 1e-9;
    const double new_row = total() / effective_rows();
    return ((1 - level) / 2 + rounding) * (total() + new_row) - new_row;
  }

  std::vector<float> values_;
  std::vector<double> weight_before_{0};
  double squares_ = 0;
};

/// Bands of about equally many rows, as far as equal predictions allow.
std::vector<float> band_edges(std::span<const ScaledError> errors, double effective_rows) {
  // With this many, chance moves a band's coverage at 0.9 by under 0.02.
  constexpr double rows_for_a_band = 250;
  constexpr double most_bands = 5;
  const auto bands = static_cast<std::ptrdiff_t>(std::clamp(effective_rows / rows_for_a_band, 1.0, most_bands));
  std::vector<float> predictions(errors.size());
  std::ranges::transform(errors, predictions.begin(), &ScaledError::prediction);
  const std::ptrdiff_t rows_in_band = std::ssize(predictions) / bands;

  std::vector<float> edges;
  for (std::span<float> rest = predictions; std::ssize(rest) >= 2 * rows_in_band;) {
    const auto last = rest.begin() + rows_in_band - 1;
    std::ranges::nth_element(rest, last);
    const float edge = *last;
    rest = {std::partition(last, rest.end(), [&](float prediction) { return prediction <= edge; }), rest.end()};
    if (std::ssize(rest) >= rows_in_band / 2) edges.push_back(edge);
  }
  return edges;
}

float gap_above_zero(std::span<const ScaledError> errors) {
  // One positive label in this many may be in the gap.
  constexpr std::ptrdiff_t rarity = 100;
  std::vector<float> positive;
  std::size_t zeros = 0;
  for (const ScaledError& row : errors) {
    const float label = row.prediction + row.error;
    if (label > 0) positive.push_back(label);
    if (label == 0) ++zeros;
  }
  if (2 * zeros < errors.size() || positive.empty()) return 0;
  const auto end_of_gap = positive.begin() + std::ssize(positive) / rarity;
  std::ranges::nth_element(positive, end_of_gap);
  // Bounds for rows that surely have this label lie just under it.
  return *end_of_gap / 2;
}

// A copy is held out with its original, so held-out errors are all those of rows unlike any that the model knows. New
// rows that repeat a known one are covered far more often, and make up for some misses among the rest. The credit is
// limited, since the copies may be an accident of the table: 0.9 never becomes less than 0.886.
double level_for_unknown_rows(double level, double share_of_copies) {
  constexpr double most_credit = 0.15;
  return level - std::min(share_of_copies, most_credit) * level * (1 - level);
}

}  // namespace

double highest_level(std::span<const ScaledError> errors) { return Distribution(errors).highest_level(); }

void sort_errors(std::vector<ScaledError>& errors) {
  std::erase_if(errors, [](const ScaledError& error) { return !std::isfinite(error.scaled); });
  std::ranges::sort(errors, {}, &ScaledError::scaled);
}

ErrorTable calibrate(std::span<const ScaledError> errors, const Calibration& options) {
  const Distribution all(errors);
  const double top_level = options.top_level.value_or(all.highest_level());
  ErrorTable table{{tabled_levels.begin(), std::ranges::lower_bound(tabled_levels, top_level)},
                   options.edges ? *options.edges : band_edges(errors, all.effective_rows())};
  table.levels.push_back(top_level);
  table.gap_above_zero = gap_above_zero(errors);
  table.never_negative =
      std::ranges::all_of(errors, [](const ScaledError& row) { return row.prediction + row.error >= 0; });

  std::vector<Distribution> bands(table.edges.size() + 1);
  for (const ScaledError& error : errors) bands[table.band_of(error.prediction)].add(error);
  table.lower = table.upper = Matrix(bands.size(), table.levels.size());
  for (std::size_t b = 0; b < bands.size(); ++b) {
    const Distribution& band = bands[b].effective_rows() > 0 ? bands[b] : all;
    for (std::size_t i = 0; i < table.levels.size(); ++i) {
      const double level = level_for_unknown_rows(table.levels[i], options.share_of_copies);
      const Distribution& backing = band.supports(level) ? band : all;
      table.lower(b, i) = std::min(band.lower(level), backing.lower(level));
      table.upper(b, i) = std::max(band.upper(level), backing.upper(level));
    }
  }
  return table;
}

}  // namespace adanet::conformal
