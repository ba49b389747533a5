#pragma once

#include <cstddef>
#include <limits>
#include <span>

namespace adanet {

/// Of a column's numbers, leaving out its gaps.
struct Spread {
  std::size_t count = 0;
  double mean = 0;
  double deviation = 0;
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();

  explicit Spread(std::span<const double> values);
};

/// What to subtract before values become float32: their median if most lie so far from zero that their differences
/// would blur, and otherwise nothing. Outliers do not move it.
double centring_offset(std::span<const double> values);

}  // namespace adanet
