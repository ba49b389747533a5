#pragma once

#include <span>
#include <vector>

#include "adanet/base/archive.h"
#include "adanet/graph/ops/forest.h"
#include "subnetworks/trees/growth/grower.h"

namespace adanet::trees {

/// The trees grown so far, already in the form of the forest op.
class TreeStore {
 public:
  /// How far the store has got. Trees are only ever appended, so this is all that going back needs.
  struct Mark {
    std::size_t trees = 0;
    std::size_t total_depth = 0;
    std::size_t nodes = 0;
    std::size_t thresholds = 0;
    std::size_t leaf_values = 0;

    void archive(Archive& state);
  };

  TreeStore(std::span<const Column> columns, std::vector<float> base);

  /// `values` has a row for each node, of which the leaves' are read.
  void add(std::span<const TreeNode> tree, ConstView values);

  std::size_t trees() const { return trees_; }
  /// The mean over the trees of the deepest leaf's depth.
  double mean_depth() const;

  Mark mark() const;
  void rewind(const Mark& mark);
  void archive(Archive& state);

  /// Adds the forest op to the graph, after the ops that compute the columns it reads.
  Value sum_of_trees(Value features) const;

 private:
  void add_split(const Split& split);
  std::int32_t row_of_leaf(std::span<const float> values);

  std::span<const Column> columns_;
  /// All that a split could read. The stored splits refer to these until the unused ones are dropped.
  std::vector<ForestInput> inputs_;
  /// By column: its position in `inputs_`, or that of its first level.
  std::vector<std::int32_t> first_inputs_;
  ForestTables tables_;
  std::size_t trees_ = 0;
  std::size_t total_depth_ = 0;
  /// By a hash of its values, the row of the latest such leaf. A collision only costs a duplicate row.
  std::vector<std::int32_t> recent_leaves_;
  std::vector<std::size_t> queue_;
};

}  // namespace adanet::trees
