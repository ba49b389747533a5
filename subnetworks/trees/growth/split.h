#pragma once

#include <cstdint>
#include <span>

#include "adanet/base/random.h"
#include "subnetworks/trees/columns/columns.h"
#include "subnetworks/trees/growth/cells.h"

namespace adanet::trees {

/// The bins from `low` to `high` go right, and all others left. That covers a threshold with missing values on either
/// side, and one level against the rest.
struct Split {
  /// Σ gradient² / (Hessian + l2) over both sides and all outputs, in the units of the cells. In a monotone tree, only
  /// what the split adds to that.
  float score = 0;
  std::uint32_t column = 0;
  Bin low = 0;
  Bin high = 0;

  bool goes_right(Bin bin) const { return static_cast<Bin>(bin - low) <= static_cast<Bin>(high - low); }
};

/// What a split must satisfy and how it is scored, in the units of the cells.
struct SplitRules {
  CellLayout layout;
  float l1 = 0;
  /// Above 0.
  float l2 = 1;
  float min_hessian = 0;
  /// At least 1.
  Sum min_rows = 1;
  bool random_thresholds = false;
};

/// For each output of a node in a monotone tree, in the units of the cells: the Newton steps that its leaves may take,
/// and the one that it would take itself. Zeros follow each list, up to whole vectors.
struct StepBounds {
  const float* lowest = nullptr;
  const float* highest = nullptr;
  const float* steps = nullptr;
};

/// Sixteen random bits, by arithmetic that a compiler can put in vectors.
inline std::uint32_t draw_for(std::uint32_t column, std::uint32_t seed) {
  std::uint32_t hash = (seed + column) * 0x9E3779B1U;
  hash = (hash ^ (hash >> 15U)) * 0x85EBCA6BU;
  return (hash ^ (hash >> 13U)) * 0xC2B2AE35U >> 16U;
}

/// A node that seeks a split.
struct SplitSearch {
  const SplitRules& rules;
  std::span<const Row> rows;
  /// The cell of all its rows.
  const Sum* total = nullptr;
  /// Each column draws from it afresh, so that the order in which columns are searched changes nothing.
  Random random;
  /// Null unless some column is monotone.
  const StepBounds* bounds = nullptr;

  std::uint32_t seed() const { return static_cast<std::uint32_t>(Random(random).bits()); }
  /// The last bin to go left, for a column whose values in this node lie from `lowest` to `highest`.
  std::size_t random_threshold(std::uint32_t column, std::size_t lowest, std::size_t highest) const {
    return lowest + (draw_for(column, seed()) * (highest - lowest) >> 16U);
  }
};

/// A split of an ordered column, as a search found it.
struct Cut {
  /// The last bin that goes left, and the first after it that holds any of the node's values, or `Column::values`.
  std::size_t last_left = 0;
  std::size_t first_right = 0;
  bool missing_go_left = false;

  /// The threshold goes midway between the two sides, which is the best guess for values that the node has not seen.
  Split to_split(float score, std::uint32_t index, const Column& column) const {
    const bool only_missing_go_right = first_right == column.values;
    const std::size_t low = only_missing_go_right ? column.values : (last_left + first_right + 1) / 2;
    return {score, index, static_cast<Bin>(low), static_cast<Bin>((missing_go_left ? column.values : most_bins) - 1)};
  }
};

}  // namespace adanet::trees
