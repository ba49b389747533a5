#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include "adanet/graph/ops/forest/forms.h"

namespace adanet::forest_forms {
namespace {

using kernels::PackedTrees;
using kernels::TreeLanes;

/// The distinct thresholds of each read, rising.
using Cuts = std::vector<std::vector<std::int32_t>>;

Cuts cuts_of(const PackedTrees& packed) {
  Cuts cuts(packed.reads.size());
  for (const PackedTrees::Node& node : packed.nodes) {
    if (node.key == 0) continue;
    std::vector<std::int32_t>& own = cuts[node.key - 1];
    const auto place = std::ranges::lower_bound(own, node.threshold);
    // One too many is enough to rule the forest out.
    if ((place == own.end() || *place != node.threshold) && own.size() <= TreeLanes::most_cuts)
      own.insert(place, node.threshold);
  }
  return cuts;
}

class LaneWriter {
 public:
  LaneWriter(const PackedTrees& packed, std::size_t outputs, Cuts cuts)
      : packed_(packed), outputs_(outputs), cuts_(std::move(cuts)), keys_(cuts_.size()) {}

  TreeLanes write() && {
    write_keys();
    for (std::size_t first = 0; first < packed_.trees.size(); first += TreeLanes::group_trees)
      write_group(first, std::min(TreeLanes::group_trees, packed_.trees.size() - first));
    lanes_.leaves.resize(lanes_.leaves.size() + PackedTrees::leaf_padding);
    return std::move(lanes_);
  }

 private:
  void write_keys() {
    std::vector<std::size_t> order(cuts_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t read) { return cuts_[read].size(); });
    for (std::size_t key = 0; key < order.size(); ++key) {
      const std::vector<std::int32_t>& own = cuts_[order[key]];
      const std::size_t lane = key % TreeLanes::group_keys;
      if (lane == 0) {
        lanes_.cut_lines.push_back(static_cast<std::uint32_t>(own.size()));
        for (std::size_t i = 0; i < own.size(); ++i)
          lanes_.cuts.emplace_back().fill(std::numeric_limits<std::int32_t>::max());
      }
      const auto lines = std::span(lanes_.cuts).last(lanes_.cut_lines.back());
      for (std::size_t i = 0; i < own.size(); ++i) lines[i][lane] = own[i];
      lanes_.reads.push_back(packed_.reads[order[key]]);
      keys_[order[key]] = static_cast<std::uint8_t>(key);
    }
  }

  void write_group(std::size_t first_tree, std::size_t trees) {
    std::size_t splits = 0;
    for (std::size_t t = 0; t < trees; ++t) splits = std::max(splits, packed_.nodes_of(first_tree + t).size() / 2);
    lanes_.groups.push_back({static_cast<std::uint32_t>(trees), static_cast<std::uint32_t>(splits)});
    TreeLanes::Splits never_taken;
    never_taken.cut.fill(std::numeric_limits<std::int8_t>::max());
    lanes_.splits.resize(lanes_.splits.size() + splits, never_taken);
    for (std::size_t t = 0; t < trees; ++t) {
      const std::size_t first_leaf = lanes_.leaves.size();
      lanes_.leaves.resize(first_leaf + (splits + 1) * outputs_);
      write_tree(first_tree + t, std::span(lanes_.splits).last(splits),
                 {&lanes_.leaves[first_leaf], splits + 1, outputs_});
    }
  }

  // In breadth-first order, the children of split i are the nodes 2i + 1 and 2i + 2.
  void write_tree(std::size_t tree, std::span<TreeLanes::Splits> splits, View leaves) const {
    const std::size_t lane = tree % TreeLanes::group_trees;
    const auto nodes = packed_.nodes_of(tree);
    std::vector<std::uint8_t> leftmost_leaf{0};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const auto [threshold, key, left] = nodes[i];
      const std::uint8_t leaf = leftmost_leaf[i];
      if (key == 0) {
        if (outputs_ == 1) leaves(leaf, 0) = std::bit_cast<float>(threshold);
        if (outputs_ > 1) std::copy_n(&packed_.leaves[threshold * outputs_], outputs_, &leaves(leaf, 0));
        continue;
      }
      const std::size_t number = leftmost_leaf.size() / 2;
      const std::vector<std::int32_t>& own = cuts_[key - 1];
      const auto position = std::ranges::lower_bound(own, threshold) - own.begin();
      splits[number].key[lane] = keys_[key - 1];
      splits[number].cut[lane] = static_cast<std::int8_t>(position - TreeLanes::rank_offset);
      splits[number].from[lane] = leaf;
      leftmost_leaf.insert(leftmost_leaf.end(), {leaf, static_cast<std::uint8_t>(number + 1)});
    }
  }

  const PackedTrees& packed_;
  std::size_t outputs_;
  Cuts cuts_;
  /// For each of the packed trees' reads.
  std::vector<std::uint8_t> keys_;
  TreeLanes lanes_;
};

}  // namespace

bool is_small_enough_for_lanes(const PackedTrees& packed, std::size_t outputs) {
  if (packed.reads.size() > TreeLanes::most_keys || outputs > TreeLanes::most_outputs) return false;
  for (std::size_t tree = 0; tree < packed.trees.size(); ++tree) {
    if (packed.nodes_of(tree).size() / 2 > TreeLanes::most_splits) return false;
  }
  return true;
}

std::optional<TreeLanes> put_in_lanes(const PackedTrees& packed, std::size_t outputs) {
  if (!kernels::has_tree_lanes() || !is_small_enough_for_lanes(packed, outputs)) return std::nullopt;
  Cuts cuts = cuts_of(packed);
  if (std::ranges::any_of(cuts, [](const auto& own) { return own.size() > TreeLanes::most_cuts; })) return std::nullopt;
  return LaneWriter(packed, outputs, std::move(cuts)).write();
}

}  // namespace adanet::forest_forms
