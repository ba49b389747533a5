#pragma once

#include <span>
#include <vector>

#include "subnetworks/trees/columns/columns.h"

namespace adanet::trees {

/// Where one column's bins are.
struct StridedBins {
  const Bin* first = nullptr;
  std::size_t stride = 1;

  const Bin& operator[](std::size_t row) const { return first[row * stride]; }
  /// Whether reads are likely to miss the cache, and so should be announced `look_ahead` rows early.
  bool is_far() const { return stride > 1; }
};

inline constexpr std::size_t look_ahead = 24;

/// Chooses where a node reads its bins. A node with few of a large table's rows would load a whole cache line for each
/// byte of each column, so such a table gets a second copy, in which a row's bins lie together.
class BinReader {
 public:
  /// Only the first `rows` rows will be read.
  BinReader(std::span<const Column> columns, std::size_t rows);

  /// The size of the second copy.
  static std::size_t bytes(std::size_t columns, std::size_t rows);

  StridedBins for_node(std::size_t column, std::size_t node_rows) const {
    constexpr std::size_t sparse_below = 6;  // one row in this many
    if (by_row_.empty() || node_rows * sparse_below > rows_) return {columns_[column].bins.data()};
    return {&by_row_[column], stride_};
  }

 private:
  std::span<const Column> columns_;
  std::size_t rows_;
  std::size_t stride_;
  std::vector<Bin, CacheAligned<Bin>> by_row_;
};

}  // namespace adanet::trees
