#include "adanet/explain/representatives.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "adanet/base/parallel.h"
#include "adanet/base/random.h"
#include "adanet/explain/background.h"

namespace adanet {
namespace {

/// In standard deviations. An outlier is no further than this from any row, and a missing number just so far.
constexpr double farthest = 6;

std::vector<double> standardized(std::span<const double> values) {
  double count = 0;
  double mean = 0;
  double squares = 0;
  for (const double value : values) {
    if (!std::isfinite(value)) continue;
    const double step = value - mean;
    mean += step / ++count;
    squares += step * (value - mean);
  }
  const double deviation = squares > 0 ? std::sqrt(squares / count) : 1;
  // No number of a sample lies more than the root of its size from the mean.
  const double missing = std::sqrt(count) + farthest;
  std::vector<double> scores;
  for (const double value : values) scores.push_back(std::isfinite(value) ? (value - mean) / deviation : missing);
  return scores;
}

/// Rows as points, with a row of `coordinates` for each trait.
struct Cloud {
  Matrix coordinates;
  std::vector<float> weights;
  /// The most that each coordinate's difference counts for.
  std::vector<float> limits;

  Cloud(std::span<const Trait> traits, std::size_t rows) : coordinates(traits.size(), rows) {
    for (const Trait& trait : traits) {
      std::ranges::copy(trait.is_category ? trait.values : standardized(trait.values),
                        coordinates.row(weights.size()).begin());
      weights.push_back(static_cast<float>(trait.weight));
      limits.push_back(static_cast<float>(trait.is_category ? 1 : farthest));
    }
  }

  Cloud only(std::span<const Row> rows) const {
    Cloud part = *this;
    part.coordinates = Matrix(coordinates.rows(), rows.size());
    for (std::size_t trait = 0; trait < coordinates.rows(); ++trait) {
      for (std::size_t i = 0; i < rows.size(); ++i) part.coordinates(trait, i) = coordinates(trait, rows[i]);
    }
    return part;
  }

  /// From one point to each. Without the root, only each trait's own distribution would count, and not how they
  /// combine.
  std::vector<float> distances_from(std::size_t point) const {
    std::vector<float> sums(coordinates.columns());
    for (std::size_t trait = 0; trait < coordinates.rows(); ++trait) {
      const std::span<const float> values = coordinates.row(trait);
      const float own = values[point];
      const float weight = weights[trait];
      const float limit = limits[trait];
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight * std::min(std::abs(values[i] - own), limit);
    }
    for (float& sum : sums) sum = std::sqrt(sum);
    return sums;
  }
};

}  // namespace

// Each chosen row in turn gives way to the candidate that is nearest to the whole and farthest from the other chosen.
std::vector<Row> choose_representatives(std::span<const Trait> traits, std::span<const double> shares,
                                        std::size_t count, Deadline deadline) {
  constexpr std::size_t fewest_candidates = 1024;
  constexpr std::size_t candidates_for_each = 4;
  constexpr std::size_t rounds = 3;

  const Cloud whole(traits, shares.size());
  std::vector<Row> candidates = draw_by_share(shares, std::max(fewest_candidates, candidates_for_each * count));
  candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
  const Cloud cloud = whole.only(candidates);

  // What choosing each candidate would add to the energy distance, but for a factor and a constant.
  std::vector<double> costs(candidates.size());
  parallel_for(candidates.size(), [&](std::size_t i) {
    deadline.throw_if_passed();
    const std::vector<float> distances = whole.distances_from(candidates[i]);
    costs[i] = static_cast<double>(count) * std::inner_product(shares.begin(), shares.end(), distances.begin(), 0.0);
  });
  const auto add_distances = [&](std::size_t candidate, double sign) {
    deadline.throw_if_passed();
    const std::vector<float> distances = cloud.distances_from(candidate);
    for (std::size_t i = 0; i < costs.size(); ++i) costs[i] += sign * distances[i];
  };

  Random random;
  std::vector<Row> chosen(count);
  for (Row& row : chosen) {
    row = static_cast<Row>(random.below(candidates.size()));
    add_distances(row, -1);
  }
  for (std::size_t round = 0; round < rounds; ++round) {
    for (Row& row : chosen) {
      add_distances(row, 1);
      row = static_cast<Row>(std::ranges::min_element(costs) - costs.begin());
      add_distances(row, -1);
    }
  }
  for (Row& row : chosen) row = candidates[row];
  return chosen;
}

}  // namespace adanet
