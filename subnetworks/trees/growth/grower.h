#pragma once

#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "adanet/base/clock.h"
#include "subnetworks/trees/growth/leaf_bounds.h"
#include "subnetworks/trees/growth/split_finder.h"

namespace adanet::trees {

/// Penalties and the least Hessian are in the units of the derivatives.
struct GrowthOptions {
  std::size_t leaves = 2;
  std::size_t max_depth = std::numeric_limits<std::size_t>::max();
  std::size_t min_leaf_rows = 1;
  double min_leaf_hessian = 0;
  double l1 = 0;
  double l2 = 0;
  bool random_thresholds = false;
  SplitFinder::Options search;
  /// A leaf's Newton step is clipped to ± this. Only monotone trees allow for that as they grow.
  double max_leaf_step = std::numeric_limits<double>::infinity();
};

/// The rows that pass through a tree or one of its nodes. Growing reorders both lists.
struct TreeRows {
  /// Those that choose the splits.
  std::span<Row> sampled;
  /// Those that only need to find their leaves: the rest of the training rows, and the held-out rows.
  std::span<Row> carried;
};

struct TreeNode {
  TreeRows rows;
  std::size_t depth = 0;
  /// The left child, which the right one follows, or 0 in a leaf.
  std::size_t left = 0;
  Split split;

  bool is_leaf() const { return left == 0; }
};

/// Grows trees, always splitting the leaf that gains most.
class Grower {
 public:
  /// A tree that is growing when the deadline passes stays as small as it is.
  Grower(std::span<const Column> columns, const RowCells& cells, const GrowthOptions& options, Deadline deadline = {});

  /// Fits a tree to the cells as they are now. The nodes start with the root, and last until the next call.
  std::span<const TreeNode> grow(TreeRows rows, Random random);

  /// The nearest Newton step for a leaf of the last tree that keeps the monotone columns in order.
  double confine(std::size_t node, std::size_t output, double step) const {
    return bounds_ ? bounds_->confine(node, output, step) : step;
  }

  void archive(Archive& state) { state.field("finder", finder_); }

 private:
  /// A leaf that has a split to offer.
  struct Offer {
    float gain = 0;
    std::size_t node = 0;
    Sum* histogram = nullptr;

    bool operator<(const Offer& other) const { return gain != other.gain ? gain < other.gain : node > other.node; }
  };

  Sum* total(std::size_t node) { return &totals_[node * width_]; }
  void add_node(TreeRows rows, std::size_t depth);
  bool may_split(std::size_t node) const;
  bool is_worth_a_histogram(std::size_t node) const {
    return nodes_[node].rows.sampled.size() >= options_.search.rows_worth_a_histogram;
  }
  void seek_split(std::size_t node, Sum* histogram);
  void split(const Offer& offer);

  std::span<const Column> columns_;
  const RowCells& cells_;
  GrowthOptions options_;
  Deadline deadline_;
  std::size_t width_;
  SplitFinder finder_;
  SplitRules rules_;
  Random random_;
  std::vector<TreeNode> nodes_;
  /// A cell for each node.
  Sums totals_;
  /// Set if any column is monotone.
  std::optional<LeafBounds> bounds_;
  /// A heap.
  std::vector<Offer> offers_;
  std::vector<Row, CacheAligned<Row>> spare_rows_;
};

}  // namespace adanet::trees
