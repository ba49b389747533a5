#include "adanet/data/columns/spread.h"
#include "adanet/kernels/counting.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace adanet {
namespace {

double median(std::vector<double>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

/// Some of the values that are further than `distance` from `centre`, evenly spaced among them.
std::vector<double> sample_beyond(std::span<const double> values, double centre, double distance) {
  constexpr std::size_t sample_size = 256;
  constexpr std::size_t block_size = 256;
  const auto block = [&](std::size_t index) {
    return values.subspan(index * block_size, std::min(block_size, values.size() - index * block_size));
  };
  std::vector<std::size_t> counts((values.size() + block_size - 1) / block_size);
  for (std::size_t i = 0; i < counts.size(); ++i) counts[i] = kernels::count_beyond(block(i), centre, distance);
  const std::size_t count = std::reduce(counts.begin(), counts.end());

  std::vector<double> sample;
  const auto is_due = [&](std::size_t rank) { return rank * sample_size >= sample.size() * count; };
  for (std::size_t i = 0, seen = 0; i < counts.size(); seen += counts[i++]) {
    if (!is_due(seen + counts[i])) continue;  // as most of a long column's blocks are not
    std::size_t rank = seen;
    for (const double value : block(i)) {
      if (std::abs(value - centre) > distance && is_due(rank++)) sample.push_back(value);
    }
  }
  return sample;
}

std::vector<double> sample_distances(std::span<const double> values, double centre) {
  std::vector<double> sample = sample_beyond(values, centre, 0);
  for (double& value : sample) value = std::abs(value - centre);
  return sample;
}

}  // namespace

std::size_t count_values(std::span<const double> values) { return kernels::count_beyond(values, 0, -1); }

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
  std::vector<double> sample = sample_beyond(values, 0, -1);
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
