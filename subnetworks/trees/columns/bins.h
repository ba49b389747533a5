#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "adanet/base/clock.h"
#include "subnetworks/problem.h"

namespace adanet::trees {

using Bin = std::uint8_t;
/// Up to 255 for numbers, and one for missing values.
inline constexpr std::size_t most_bins = 256;

/// Divides the number line into bins that hold about equally many of a sample's values.
class BinEdges {
 public:
  /// One bin for all numbers.
  BinEdges();
  /// At most `bins` bins, which must be under `most_bins`. Missing values in the sample are ignored.
  BinEdges(std::vector<float> sample, std::size_t bins);

  /// The bins for numbers. The next one is for missing values.
  std::size_t count() const { return count_; }
  /// The highest number that falls in this bin or an earlier one.
  float upper(std::size_t bin) const { return uppers_[bin]; }
  /// Writes each value's bin.
  void assign(std::span<const float> values, std::span<Bin> bins) const;

 private:
  /// Infinite from the last bin on.
  std::array<float, most_bins> uppers_{};
  std::size_t count_ = 1;
};

/// For each feature, though only those of numbers are used. No label goes into them, so all jobs share them.
const std::vector<BinEdges>& shared_edges(const Problem& problem, std::size_t bins, Deadline deadline);

/// For each feature, the bins of these rows by its shared edges. Empty for a category or a term.
std::vector<std::vector<Bin>> bin_numbers(const Problem& problem, std::size_t bins, std::span<const Row> rows,
                                          Deadline deadline);

}  // namespace adanet::trees
