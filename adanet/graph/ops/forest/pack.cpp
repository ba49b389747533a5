#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <unordered_map>

#include "adanet/graph/ops/forest/forms.h"

namespace adanet::forest_forms {
namespace {

using kernels::PackedTrees;

/// Finishes the tree that ends with the last node.
void add_tree(PackedTrees& packed, std::uint32_t root) {
  const std::span nodes = std::span(packed.nodes).subspan(root);
  const auto is_leaf = [&](std::size_t i) { return nodes[i].key == 0; };
  PackedTrees::Tree tree{.root = root, .first_fork = static_cast<std::uint32_t>(packed.forks.size())};
  // In breadth-first order a level's children are the next level.
  for (std::size_t i = 0, level_end = 1, next_end = 1; i < nodes.size(); ++i) {
    if (i == level_end) {
      ++tree.depth;
      level_end = next_end;
    }
    next_end += is_leaf(i) ? 0 : 2;
  }
  if (nodes.size() / 2 <= PackedTrees::most_forks_per_level * tree.depth) {
    std::vector<std::int32_t> leftmost(nodes.size());
    for (std::size_t i = nodes.size(); i-- > 0;) {
      leftmost[i] = is_leaf(i) ? static_cast<std::int32_t>(root + i) : leftmost[nodes[i].left - root];
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      if (is_leaf(i)) continue;
      packed.forks.push_back({nodes[i].threshold, nodes[i].key, leftmost[i], leftmost[nodes[i].left + 1 - root]});
      ++tree.fork_count;
    }
  }
  packed.trees.push_back(tree);
}

}  // namespace

PackedTrees pack(const ForestTables& tables) {
  const std::size_t outputs = tables.base.size();
  require(outputs > 0 && tables.leaves.size() % outputs == 0, "expected a base and leaves of one width");
  require(tables.nodes.size() < std::numeric_limits<std::int32_t>::max() / 2, "there are too many nodes");
  require(std::ranges::none_of(tables.thresholds, [](float x) { return std::isnan(x); }), "a threshold is NaN");

  PackedTrees packed;
  packed.nodes.reserve(tables.nodes.size());
  std::unordered_map<std::int32_t, std::uint32_t> keys;
  std::size_t splits = 0;
  std::uint32_t root = 0;
  std::uint32_t promised = 1;  // the nodes that are a root or some split's child
  for (const std::int32_t node : tables.nodes) {
    if (ForestTables::is_leaf(node)) {
      const std::int32_t row = ForestTables::leaf_row(node);
      require(static_cast<std::size_t>(row) < tables.leaves.size() / outputs, "a leaf has no values");
      packed.nodes.push_back({.threshold = outputs == 1 ? std::bit_cast<std::int32_t>(tables.leaves[row]) : row,
                              .left = static_cast<std::uint32_t>(packed.nodes.size())});
    } else {
      require(splits < tables.thresholds.size(), "expected a threshold for each split");
      const auto [key, is_new] = keys.try_emplace(node, packed.keys());
      if (is_new) {
        packed.reads.push_back(
            {static_cast<std::uint32_t>(ForestTables::column(node)), ForestTables::missing_go_left(node)});
      }
      packed.nodes.push_back({kernels::key_of(tables.thresholds[splits++]), key->second, promised});
      promised += 2;
    }
    if (packed.nodes.size() == promised) {
      add_tree(packed, root);
      root = promised++;
    }
  }
  require(root == packed.nodes.size(), "the last tree is cut short");
  require(splits == tables.thresholds.size(), "expected a threshold for each split");
  if (outputs > 1) {
    packed.leaves.resize(tables.leaves.size() + PackedTrees::leaf_padding);
    std::ranges::copy(tables.leaves, packed.leaves.begin());
  }
  packed.forks.shrink_to_fit();
  return packed;
}

}  // namespace adanet::forest_forms
