#include "subnetworks/monotone/forest_drifts.h"

#include <algorithm>
#include <limits>

namespace adanet {
namespace {

struct LeafRange {
  float lowest = 0;
  float highest = 0;
};

/// One tree's part of the tables.
struct StoredTree {
  std::span<const std::int32_t> nodes;
  std::span<const float> thresholds;
};

std::vector<StoredTree> trees_in(const ForestTables& tables) {
  std::vector<StoredTree> trees;
  for (StoredTree rest{tables.nodes, tables.thresholds}; !rest.nodes.empty();) {
    std::size_t splits = 0;
    for (std::size_t i = 0; i < 2 * splits + 1; ++i) splits += ForestTables::is_leaf(rest.nodes[i]) ? 0 : 1;
    trees.push_back({rest.nodes.first(2 * splits + 1), rest.thresholds.first(splits)});
    rest = {rest.nodes.subspan(2 * splits + 1), rest.thresholds.subspan(splits)};
  }
  return trees;
}

Drift drift_of_tree(const StoredTree& tree, ConstView leaves, std::size_t output, std::span<const Drift> inputs) {
  Drift drift;
  std::vector<LeafRange> ranges(tree.nodes.size());
  for (std::size_t i = ranges.size(), split = tree.thresholds.size(); i-- > 0;) {
    const std::int32_t node = tree.nodes[i];
    if (ForestTables::is_leaf(node)) {
      const float value = leaves(ForestTables::leaf_row(node), output);
      ranges[i] = {value, value};
      continue;
    }
    --split;
    const LeafRange left = ranges[2 * split + 1];
    const LeafRange right = ranges[2 * split + 2];
    ranges[i] = {std::min(left.lowest, right.lowest), std::max(left.highest, right.highest)};
    // No number crosses a split that parts only the missing values from the others.
    if (tree.thresholds[split] == std::numeric_limits<float>::infinity()) continue;
    const Drift rightwards{.up = right.highest > left.lowest, .down = right.lowest < left.highest};
    const Drift input = inputs[ForestTables::column(node)];
    if (input.up) drift = drift | rightwards;
    if (input.down) drift = drift | rightwards.reversed();
  }
  return drift;
}

}  // namespace

Drifts forest_drifts(const ForestTables& tables, std::span<const Drift> inputs) {
  Drifts drifts(tables.base.size());
  const ConstView leaves{tables.leaves.data(), tables.leaves.size() / drifts.size(), drifts.size()};
  for (const StoredTree& tree : trees_in(tables)) {
    for (std::size_t k = 0; k < drifts.size(); ++k) drifts[k] = drifts[k] | drift_of_tree(tree, leaves, k, inputs);
  }
  return drifts;
}

}  // namespace adanet
