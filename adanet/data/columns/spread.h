#pragma once

#include <cstddef>
#include <limits>
#include <span>

namespace adanet {

/// Of a column's numbers, leaving out its missing values.
struct Spread {
  std::size_t count = 0;
  double mean = 0;
  double deviation = 0;
  double least = std::numeric_limits<double>::infinity();
  double greatest = -std::numeric_limits<double>::infinity();

  explicit Spread(std::span<const double> values);
};

/// Of those that are not missing.
std::size_t count_values(std::span<const double> values);

/// What to subtract before values become float32: their median if most lie so far from zero that their differences
/// would blur, and otherwise nothing. Outliers do not move it.
double centring_offset(std::span<const double> values);

/// The median size of the values that are not zero. Zero if there are none.
double typical_size(std::span<const double> values);

/// What to divide by, after subtracting `offset`, so that float32 can hold the values and their squares: 1 for all but
/// very small and very large ones, and otherwise a power of ten.
double magnitude_of(std::span<const double> values, double offset = 0);

}  // namespace adanet
