#include "adanet/data/columns/spread.h"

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

/// Some of the values that pass, evenly spaced among them.
template <class Test>
std::vector<double> sample_of(std::span<const double> values, const Test& passes) {
  constexpr std::size_t sample_size = 256;
  const auto count = static_cast<std::size_t>(std::ranges::count_if(values, passes));
  std::vector<double> sample;
  std::size_t seen = 0;
  for (const double value : values) {
    if (passes(value) && seen++ * sample_size >= sample.size() * count) sample.push_back(value);
  }
  return sample;
}

std::vector<double> sample_distances(std::span<const double> values, double centre) {
  std::vector<double> sample = sample_of(values, [centre](double value) { return std::abs(value - centre) > 0; });
  for (double& value : sample) value = std::abs(value - centre);
  return sample;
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
  std::vector<double> sample = sample_of(values, [](double value) { return !std::isnan(value); });
  if (sample.empty()) return 0;
  const double centre = median(sample);
  std::erase(sample, centre);
  if (sample.empty()) return 0;
  for (double& value : sample) value = std::abs(value - centre);
  // Beyond 128 typical distances from zero, the way there alone takes 7 of float32's 24 bits.
  const double distance = median(sample);
  if (!(std::abs(centre) > 128 * distance)) return 0;
  // The model stores it, and the median itself is somebody's cell.
  const double place = std::pow(10, std::floor(std::log10(distance)));
  return place > 1 ? std::round(centre / place) * place : centre;
}

double typical_size(std::span<const double> values) {
  std::vector<double> sizes = sample_distances(values, 0);
  return sizes.empty() ? 0 : median(sizes);
}

double magnitude_of(std::span<const double> values, double offset) {
  constexpr double most_size = 1e12;
  std::vector<double> sizes = sample_distances(values, offset);
  if (sizes.empty()) return 1;
  // Values that span more than float32 does, as p-values may, keep their large end.
  const double middle = median(sizes);
  const double size = middle < 1 ? std::clamp(std::ranges::max(sizes) / most_size, middle, 1.0) : middle;
  return size < 1 / most_size || size > most_size
             ? std::pow(10, std::clamp(std::floor(std::log10(size)), -307.0, 307.0))
             : 1;
}

}  // namespace adanet
