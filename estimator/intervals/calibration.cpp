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
  void add(const ScaledError& error) {
    values_.push_back(error.scaled);
    weight_before_.push_back(weight_before_.back() + error.weight);
    squares_ += double{error.weight} * error.weight;
  }

  /// As many equal rows would tell as much.
  double effective_rows() const { return squares_ > 0 ? total() * total() / squares_ : 0; }
  bool supports(double level) const { return spare_weight(level) >= 0; }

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

}  // namespace

double highest_level(std::span<const ScaledError> errors) {
  constexpr double steps = 1e4;
  Distribution all;
  for (const ScaledError& error : errors) all.add(error);
  const double rows = all.effective_rows();
  return std::max(std::floor(steps * (rows - 1) / (rows + 1)) / steps, 0.0);
}

void sort_errors(std::vector<ScaledError>& errors) {
  std::erase_if(errors, [](const ScaledError& error) { return !std::isfinite(error.scaled); });
  std::ranges::sort(errors, {}, &ScaledError::scaled);
}

ErrorTable calibrate(std::span<const ScaledError> errors, double top_level) {
  Distribution all;
  for (const ScaledError& error : errors) all.add(error);
  ErrorTable table{{tabled_levels.begin(), std::ranges::lower_bound(tabled_levels, top_level)},
                   band_edges(errors, all.effective_rows())};
  table.levels.push_back(top_level);

  std::vector<Distribution> bands(table.edges.size() + 1);
  for (const ScaledError& error : errors) bands[table.band_of(error.prediction)].add(error);
  table.lower = table.upper = Matrix(bands.size(), table.levels.size());
  for (std::size_t b = 0; b < bands.size(); ++b) {
    for (std::size_t i = 0; i < table.levels.size(); ++i) {
      const double level = table.levels[i];
      const Distribution& backing = bands[b].supports(level) ? bands[b] : all;
      table.lower(b, i) = std::min(bands[b].lower(level), backing.lower(level));
      table.upper(b, i) = std::max(bands[b].upper(level), backing.upper(level));
    }
  }
  return table;
}

}  // namespace adanet::conformal
