#include "adanet/data/spread.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace adanet {
namespace {

double median(std::vector<double>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace

Spread::Spread(std::span<const double> values) {
  for (const double value : values) {
    if (std::isnan(value)) continue;
    ++count;
    mean += value;
    least = std::min(least, value);
    greatest = std::max(greatest, value);
  }
  if (count == 0) return;
  mean /= static_cast<double>(count);
  for (const double value : values) deviation += std::isnan(value) ? 0 : (value - mean) * (value - mean);
  deviation = std::sqrt(deviation / static_cast<double>(count));
}

double centring_offset(std::span<const double> values) {
  constexpr std::size_t sample_size = 256;
  const auto filled = static_cast<std::size_t>(std::ranges::count_if(values, [](double x) { return !std::isnan(x); }));
  std::vector<double> sample;
  std::size_t seen = 0;
  for (const double value : values) {
    if (!std::isnan(value) && seen++ * sample_size >= sample.size() * filled) sample.push_back(value);
  }
  if (sample.empty()) return 0;
  const double centre = median(sample);
  std::erase(sample, centre);
  if (sample.empty()) return 0;
  for (double& value : sample) value = std::abs(value - centre);
  // Beyond 128 typical distances from zero, the way there alone takes 7 of float32's 24 bits.
  return std::abs(centre) > 128 * median(sample) ? centre : 0;
}

}  // namespace adanet
