#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "adanet/kernels/trees.h"

namespace adanet::kernels {

/// Small trees laid out for a row alone, with a tree in each byte of a vector.
///
/// Each of the row's keys first becomes its rank among the thresholds that it is compared with. Ranks are bytes, so a
/// vector of splits fetches them with shuffles, and a split takes three bytes of memory.
struct TreeLanes {
  /// The trees that go through together, and the keys that are ranked together.
  static constexpr std::size_t group_trees = 64;
  static constexpr std::size_t group_keys = 16;
  // What a byte can tell apart.
  static constexpr std::size_t most_keys = 256;
  static constexpr std::size_t most_cuts = 255;
  static constexpr std::size_t most_splits = 255;
  /// With more, adding the leaves is nearly all the work, and a copy of them would only take memory.
  static constexpr std::size_t most_outputs = 32;

  /// One split of each tree of a group, parents first. A row starts at leaf 0. One that is at `from`, and whose rank is
  /// above the split's `cut`, moves to the leaf that has the split's number, counted from 1.
  struct alignas(64) Splits {
    std::array<std::uint8_t, group_trees> key{};
    std::array<std::int8_t, group_trees> cut{};
    std::array<std::uint8_t, group_trees> from{};
  };

  struct Group {
    std::uint32_t trees = 0;
    std::uint32_t splits = 0;
  };

  /// Ranks and cuts are stored less this, because vectors compare signed bytes.
  static constexpr int rank_offset = 128;

  /// Those with the most thresholds come first.
  std::vector<PackedTrees::Read> reads;
  /// For each group of keys, lines with a threshold of each key. A key that has run out has the highest there is.
  std::vector<std::array<std::int32_t, group_keys>> cuts;
  std::vector<std::uint32_t> cut_lines;

  std::vector<Group> groups;
  std::vector<Splits> splits;
  /// A value for each output, and then `PackedTrees::leaf_padding`. A tree has room for one more leaf than its group
  /// has splits.
  std::vector<float> leaves;
};

/// Whether the instruction set in use can shuffle bytes.
bool has_tree_lanes();

/// As `add_leaves` for one row, with the same result.
void add_leaves_to_row(const TreeLanes& lanes, std::span<const float> row, std::span<float> sums);

}  // namespace adanet::kernels
