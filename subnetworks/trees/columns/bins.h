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

/// A numeric feature's bin for every row of the data set.
struct BinnedFeature {
  BinEdges edges;
  std::vector<Bin> bins;
};

/// One entry for each feature, empty for a categorical one. No label goes into them, so all jobs share them.
const std::vector<BinnedFeature>& shared_bins(const Problem& problem, std::size_t bins, Deadline deadline);

}  // namespace adanet::trees
