#pragma once

#include <array>
#include <span>

#include "subnetworks/trees/columns/bins.h"

namespace adanet {

/// A column is screened in this many bins for its values, and one for missing ones.
inline constexpr std::size_t screening_bins = 8;

/// A few quantities of one row, each of mean 0 over the rows, and then their squares.
struct Probes {
  static constexpr std::size_t count = 8;

  std::array<float, 2 * count> values{};
};

/// For each probe, the chance that one which has nothing to do with the column would differ as much between its bins:
/// in a line, in a curve, or in any way. `has_order` is false for categories.
std::array<double, Probes::count> chances_of(std::span<const trees::Bin> bins, bool has_order,
                                             std::span<const Probes> rows);

}  // namespace adanet
