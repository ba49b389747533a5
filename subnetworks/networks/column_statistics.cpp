#include "subnetworks/networks/column_statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "adanet/base/shared_cache.h"
#include "adanet/data/split/sample_positions.h"
#include "subnetworks/job/sort_numbers.h"

namespace adanet {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

float quantile(const std::vector<float>& sorted, double share) {
  return sorted[static_cast<std::size_t>(std::lround(share * static_cast<double>(sorted.size() - 1)))];
}

struct Fences {
  double low = -infinity;
  double high = infinity;
};

// So far outside the bulk of the values that an ordinary column has none beyond them. Where most values are equal, the
// bulk is widened until it takes in some of the others.
Fences fences_around(const std::vector<float>& sorted) {
  if (sorted.empty()) return {};
  for (const double tail : {0.05, 0.005}) {
    const double low = quantile(sorted, tail);
    const double high = quantile(sorted, 1 - tail);
    if (high > low) return {low - 3 * (high - low), high + 3 * (high - low)};
  }
  return {};
}

/// Of values that are first brought within the fences, or one wild value would squash all the others together.
struct Sums {
  Fences fences;
  double count = 0;
  /// The first value seen. Summing differences from it keeps the variance accurate.
  double origin = 0;
  double differences = 0;
  double squares = 0;
  double least = infinity;
  double greatest = -infinity;

  void add(double value) {
    value = std::clamp(value, fences.low, fences.high);
    if (count++ == 0) origin = value;
    differences += value - origin;
    squares += (value - origin) * (value - origin);
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
};

// The logistic curve stands in for the normal one, which it follows closely at this slope.
void set_normal_scores(const std::vector<float>& sorted, ColumnStatistics& statistics) {
  constexpr double slope = 1.7;
  constexpr double widest = 3;
  for (std::size_t k = 0; k < ColumnStatistics::knots; ++k) {
    const double score = std::lerp(-widest, widest, static_cast<double>(k) / (ColumnStatistics::knots - 1));
    statistics.quantiles[k] = quantile(sorted, 1 / (1 + std::exp(-slope * score)));
    const auto equal = std::ranges::equal_range(sorted, statistics.quantiles[k]);
    const double rank = static_cast<double>(equal.begin() - sorted.begin()) + static_cast<double>(equal.size()) / 2;
    statistics.normal_scores[k] =
        static_cast<float>(std::log(rank / (static_cast<double>(sorted.size()) - rank)) / slope);
  }
}

/// Each column's values in a sample of the rows, rising.
std::vector<std::vector<float>> sorted_samples(const BuildContext& context, std::span<const Row> rows) {
  const Matrix& features = context.problem().data.features;
  constexpr double sampled_rows = 4096;
  const double share = sampled_rows / static_cast<double>(rows.size());
  Random random;
  std::vector<std::vector<float>> samples(features.columns());
  for (const Row row : rows) {
    if (random.uniform() >= share) continue;
    for (std::size_t column = 0; column < features.columns(); ++column) {
      if (!std::isnan(features(row, column))) samples[column].push_back(features(row, column));
    }
  }
  for (std::vector<float>& sample : samples) {
    context.job().deadline.throw_if_passed();
    sort_numbers(sample);
  }
  return samples;
}

std::vector<ColumnStatistics> compute(const BuildContext& context) {
  const Matrix& features = context.problem().data.features;
  constexpr std::size_t enough_rows = 200'000;
  std::vector<Row> rows = sample_positions(context.fold().training.size(), enough_rows);
  for (Row& row : rows) row = context.fold().training[row];
  std::vector<std::vector<float>> samples = sorted_samples(context, rows);
  std::vector<Sums> sums(features.columns());
  std::ranges::transform(samples, sums.begin(), [](const auto& sample) { return Sums{fences_around(sample)}; });
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i % 4096 == 0) context.job().deadline.throw_if_passed();
    for (std::size_t column = 0; column < features.columns(); ++column) {
      if (const float value = features(rows[i], column); !std::isnan(value)) sums[column].add(value);
    }
  }

  std::vector<ColumnStatistics> statistics(features.columns());
  for (std::size_t column = 0; column < features.columns(); ++column) {
    const Sums& sum = sums[column];
    if (sum.count == 0) continue;
    if (samples[column].empty()) samples[column].push_back(static_cast<float>(sum.origin));
    const double shift = sum.differences / sum.count;
    statistics[column] = {.mean = sum.origin + shift,
                          .deviation = std::sqrt(std::max(0.0, sum.squares / sum.count - shift * shift)),
                          .range = sum.greatest - sum.least,
                          .median = quantile(samples[column], 0.5),
                          .interquartile_range = quantile(samples[column], 0.75) - quantile(samples[column], 0.25)};
    set_normal_scores(samples[column], statistics[column]);
  }
  return statistics;
}

}  // namespace

const std::vector<ColumnStatistics>& column_statistics(const BuildContext& context) {
  return context.problem().cache->get<std::vector<ColumnStatistics>>(std::to_string(context.job().fold),
                                                                     [&] { return compute(context); });
}

}  // namespace adanet
