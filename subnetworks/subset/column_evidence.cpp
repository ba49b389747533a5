#include "subnetworks/subset/column_evidence.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace adanet {
namespace {

constexpr std::size_t all_bins = screening_bins + 1;
using ByBin = std::array<double, all_bins>;

double chance_above(double standard_score) { return std::erfc(standard_score / std::numbers::sqrt2) / 2; }

/// By Wilson and Hilferty's cube root.
double chance_of_chi_square(double value, double freedom) {
  const double variance = 2 / (9 * freedom);
  return chance_above((std::cbrt(value / freedom) - 1 + variance) / std::sqrt(variance));
}

/// One probe in each bin.
struct Tallies {
  ByBin sums{};
  /// What the sums' variances would be by chance.
  ByBin variances{};

  double chance_in_any_way() const {
    double chi_square = 0;
    double filled = 0;
    for (std::size_t bin = 0; bin < all_bins; ++bin) {
      if (variances[bin] <= 0) continue;
      chi_square += sums[bin] * sums[bin] / variances[bin];
      ++filled;
    }
    return filled < 2 ? 1 : chance_of_chi_square(chi_square, filled - 1);
  }

  double chance_in_shape(const ByBin& shape) const {
    double sum = 0;
    double variance = 0;
    for (std::size_t bin = 0; bin < all_bins; ++bin) {
      sum += shape[bin] * sums[bin];
      variance += shape[bin] * shape[bin] * variances[bin];
    }
    return variance > 0 ? 2 * chance_above(std::abs(sum) / std::sqrt(variance)) : 1;
  }
};

/// Centred on the rows that have a value, and 0 for the others.
ByBin centred(ByBin shape, const ByBin& rows) {
  double sum = 0;
  double count = 0;
  for (std::size_t bin = 0; bin < screening_bins; ++bin) {
    sum += shape[bin] * rows[bin];
    count += rows[bin];
  }
  for (std::size_t bin = 0; bin < screening_bins; ++bin) shape[bin] -= sum / std::max(count, 1.0);
  return shape;
}

}  // namespace

std::array<double, Probes::count> chances_of(std::span<const trees::Bin> bins, bool has_order,
                                             std::span<const Probes> rows) {
  std::array<Probes, all_bins> totals{};
  std::array<std::uint32_t, all_bins> counts{};
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const Probes own = rows[row];
    Probes& total = totals[bins[row]];
    for (std::size_t i = 0; i < own.values.size(); ++i) total.values[i] += own.values[i];
    ++counts[bins[row]];
  }
  ByBin sizes{};
  std::ranges::copy(counts, sizes.begin());
  const ByBin line = centred({0, 1, 2, 3, 4, 5, 6, 7}, sizes);
  ByBin curve{};
  std::ranges::transform(line, curve.begin(), [](double x) { return x * x; });
  curve = centred(curve, sizes);

  std::array<double, Probes::count> chances{};
  for (std::size_t probe = 0; probe < Probes::count; ++probe) {
    double squares = 0;
    for (const Probes& total : totals) squares += total.values[Probes::count + probe];
    // The usual variance alone would make much of one wild row, and a bin's own alone of a few calm ones.
    Tallies tallies;
    for (std::size_t bin = 0; bin < all_bins; ++bin) {
      tallies.sums[bin] = totals[bin].values[probe];
      tallies.variances[bin] =
          (sizes[bin] * squares / static_cast<double>(rows.size()) + totals[bin].values[Probes::count + probe]) / 2;
    }
    // Most effects are trends, so that test gets half of the allowance.
    const double in_any_way = tallies.chance_in_any_way();
    chances[probe] =
        has_order ? std::min({2 * tallies.chance_in_shape(line), 4 * tallies.chance_in_shape(curve), 4 * in_any_way})
                  : in_any_way;
  }
  return chances;
}

}  // namespace adanet
