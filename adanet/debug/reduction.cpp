#include "adanet/debug/reduction.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

namespace adanet::debug {

double reduce(Reduction reduction, std::span<const float> values) {
  if (values.empty() || std::ranges::any_of(values, [](float value) { return std::isnan(value); })) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  const bool absolute = reduction >= Reduction::abs_min;
  const auto taken = std::views::transform(values, [&](double value) { return absolute ? std::abs(value) : value; });
  const auto sum = [&](const auto& term) {
    double total = 0;
    for (const double value : taken) total += term(value);
    return total;
  };
  const auto count = static_cast<double>(values.size());
  switch (reduction) {
    case Reduction::min:
    case Reduction::abs_min: return std::ranges::min(taken);
    case Reduction::max:
    case Reduction::abs_max: return std::ranges::max(taken);
    case Reduction::mean:
    case Reduction::abs_mean: return sum(std::identity()) / count;
    case Reduction::std:
    case Reduction::abs_std: {
      const double mean = sum(std::identity()) / count;
      return std::sqrt(sum([mean](double value) { return (value - mean) * (value - mean); }) / count);
    }
    case Reduction::l1:
    case Reduction::abs_l1: return sum([](double value) { return std::abs(value); });
    case Reduction::l2:
    case Reduction::abs_l2: break;
  }
  return std::sqrt(sum([](double value) { return value * value; }));
}

}  // namespace adanet::debug
