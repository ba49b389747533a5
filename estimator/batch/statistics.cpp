#include "estimator/batch/statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

namespace adanet {

Estimate estimate_mean(std::span<const double> values, double test_share) {
  constexpr double beyond_each_end = 0.025;
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  if (values.size() < 2 || !std::isfinite(mean)) return {mean, NAN, NAN, NAN};
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  const double error = std::sqrt(squares / (count - 1) * (1 / count + test_share));
  if (error == 0) return {mean, mean, mean, mean == 0 ? 1.0 : 0.0};
  const boost::math::students_t distribution(count - 1);
  const double margin = error * quantile(complement(distribution, beyond_each_end));
  return {mean, mean - margin, mean + margin, 2 * cdf(distribution, -std::abs(mean) / error)};
}

void adjust_for_multiple_tests(std::span<double> p_values) {
  std::vector<double*> rising;
  for (double& p_value : p_values) {
    if (!std::isnan(p_value)) rising.push_back(&p_value);
  }
  std::ranges::sort(rising, {}, [](const double* p_value) { return *p_value; });
  double highest = 0;
  for (std::size_t i = 0; i < rising.size(); ++i) {
    highest = *rising[i] = std::clamp(*rising[i] * static_cast<double>(rising.size() - i), highest, 1.0);
  }
}

std::vector<double> ranks_of(std::span<const double> values) {
  std::vector<double> ranks;
  for (const double value : values) {
    const auto lower = std::ranges::count_if(values, [value](double other) { return other < value; });
    ranks.push_back(static_cast<double>(lower) + static_cast<double>(std::ranges::count(values, value) + 1) / 2);
  }
  return ranks;
}

}  // namespace adanet
