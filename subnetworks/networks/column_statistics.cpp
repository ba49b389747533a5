#include "subnetworks/networks/column_statistics.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace adanet {
namespace {

struct Sums {
  double count = 0;
  /// The first value seen. Summing differences from it keeps the variance accurate.
  double origin = 0;
  double differences = 0;
  double squares = 0;
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();

  void add(double value) {
    if (count++ == 0) origin = value;
    differences += value - origin;
    squares += (value - origin) * (value - origin);
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
};

float quantile(const std::vector<float>& sorted, double share) {
  return sorted[static_cast<std::size_t>(std::lround(share * static_cast<double>(sorted.size() - 1)))];
}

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

std::vector<ColumnStatistics> compute(const BuildContext& context) {
  const Matrix& features = context.problem().data.features;
  const std::vector<Row>& rows = context.fold().training;
  constexpr double quantile_rows = 4096;
  const double sampled_share = quantile_rows / static_cast<double>(rows.size());
  Random random;

  std::vector<Sums> sums(features.columns());
  std::vector<std::vector<float>> samples(features.columns());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i % 4096 == 0) context.job().deadline.throw_if_passed();
    const bool sampled = random.uniform() < sampled_share;
    for (std::size_t column = 0; column < features.columns(); ++column) {
      const float value = features(rows[i], column);
      if (std::isnan(value)) continue;
      sums[column].add(value);
      if (sampled || samples[column].empty()) samples[column].push_back(value);
    }
  }

  std::vector<ColumnStatistics> statistics(features.columns());
  for (std::size_t column = 0; column < features.columns(); ++column) {
    const Sums& sum = sums[column];
    if (sum.count == 0) continue;
    context.job().deadline.throw_if_passed();
    std::ranges::sort(samples[column]);
    const double shift = sum.differences / sum.count;
    statistics[column] = {.mean = sum.origin + shift,
                          .deviation = std::sqrt(std::max(0.0, sum.squares / sum.count - shift * shift)),
                          .median = quantile(samples[column], 0.5),
                          .interquartile_range = quantile(samples[column], 0.75) - quantile(samples[column], 0.25),
                          .range = sum.greatest - sum.least};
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
