#pragma once

#include <cstdint>
#include <vector>

#include "adanet/graph/graph.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Decision trees as plain lists. A row's result is `base` plus the leaf that it reaches in each tree.
struct ForestTables {
  /// One value for each output.
  std::vector<float> base;
  /// Tree after tree, each in breadth-first order, so the children of a tree's split i are its nodes 2i + 1 (left) and
  /// 2i + 2 (right). No links are stored, so none can be wrong. The functions below make and read the entries.
  std::vector<std::int32_t> nodes;
  /// One for each split, in order. A value at most the threshold goes left. Denormal numbers count as zero.
  std::vector<float> thresholds;
  /// Rows of one value for each output. Equal leaves may share a row.
  std::vector<float> leaves;

  /// Rounds a large forest's leaves to a grid, which a model file stores in a byte or two each. The densest quarter of
  /// the values still spans at least eight steps.
  void round_leaves();

  static constexpr std::int32_t split(std::int32_t column, bool missing_go_left) {
    return 2 * column + (missing_go_left ? 1 : 0);
  }
  static constexpr std::int32_t leaf(std::int32_t row) { return -1 - row; }

  static constexpr bool is_leaf(std::int32_t node) { return node < 0; }
  static constexpr std::int32_t leaf_row(std::int32_t node) { return -1 - node; }
  static constexpr std::int32_t column(std::int32_t node) { return node / 2; }
  static constexpr bool missing_go_left(std::int32_t node) { return node % 2 == 1; }
};

/// The trees' result for each row of `x`. No gradient flows through it.
Value forest(Value x, const ForestTables& tables);

}  // namespace adanet
#pragma GCC visibility pop
