#pragma once

#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "adanet/base/matrix.h"

namespace adanet::kernels {

/// An integer that orders numbers as they order themselves, and leaves room for a missing value beyond either infinity.
/// Denormal numbers count as zero.
std::int32_t key_of(float number);

/// Decision trees laid out for predicting.
///
/// A row's values first become keys: one for each way in which the splits read a column, with a missing value as the
/// lowest or the highest key. So no split needs a test for missing values. Key 0 is a spare, for leaves to read.
struct PackedTrees {
  /// The source of a key from 1 on.
  struct Read {
    std::uint32_t column = 0;
    bool missing_go_left = false;

    std::int32_t key_for_missing() const {
      return missing_go_left ? std::numeric_limits<std::int32_t>::min() : std::numeric_limits<std::int32_t>::max();
    }
  };

  /// A row moves on to `left`, or to the node after it if its key is above the threshold. A leaf reads key 0 and is
  /// its own `left`. Its `threshold` holds its value's bits, or with several outputs its row of `leaves`.
  struct Node {
    std::int32_t threshold = 0;
    std::uint32_t key = 0;
    std::uint32_t left = 0;
  };

  /// A split in the form that is applied to whole vectors of rows. Every row starts at the tree's leftmost leaf. One
  /// that is at `from`, the leftmost leaf under this split, and goes right, moves to `to`, the right side's leftmost.
  struct Fork {
    std::int32_t threshold = 0;
    std::uint32_t key = 0;
    std::int32_t from = 0;
    std::int32_t to = 0;
  };

  struct Tree {
    std::uint32_t root = 0;
    std::uint32_t depth = 0;
    /// Its range of `forks`, parents first. A tree too large to gain from them has none.
    std::uint32_t first_fork = 0;
    std::uint32_t fork_count = 0;
  };

  /// A tree gets forks if it has at most this many splits for each level.
  static constexpr std::size_t most_forks_per_level = 16;
  /// Zeros after the last row of `leaves`, so that whole vectors can be read from any row.
  static constexpr std::size_t leaf_padding = 16;

  std::vector<Read> reads;
  std::vector<Node> nodes;
  std::vector<Fork> forks;
  std::vector<Tree> trees;
  /// Empty for one output.
  std::vector<float> leaves;

  std::size_t keys() const { return reads.size() + 1; }
  std::span<const Node> nodes_of(std::size_t tree) const {
    return std::span(nodes)
        .first(tree + 1 < trees.size() ? trees[tree + 1].root : nodes.size())
        .subspan(trees[tree].root);
  }
};

/// How many of so many rows fill whole tiles, which `add_leaves` takes much faster than the rest.
std::size_t rows_in_tiles(std::size_t rows);

/// Adds the leaves that each row reaches to its sums, in the trees' order, so a row's result is the same in any batch.
/// `scratch` has room for every row's keys.
void add_leaves(const PackedTrees& trees, ConstView values, std::span<float> scratch, View sums);

}  // namespace adanet::kernels
