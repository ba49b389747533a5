#pragma once

#include <vector>

#include "subnetworks/trees/tree_store.h"

namespace adanet::trees {

struct TreeSumOptions {
  ColumnOptions columns;
  GrowthOptions growth;
  double row_fraction = 1;
  /// A leaf's value is its Newton step times this.
  double shrinkage = 1;
};

/// A growing sum of trees, and its value on each row of a fold. Boosting and forests differ only in the derivatives
/// that they ask it to fit, and in how they turn the sum into logits.
class TreeSum {
 public:
  /// The sum starts at `base`, which has a value for each output.
  TreeSum(const BuildContext& context, const TreeSumOptions& options, const std::vector<float>& base);
  // The members point into each other.
  TreeSum(const TreeSum&) = delete;
  TreeSum& operator=(const TreeSum&) = delete;
  ~TreeSum() = default;

  /// About how much memory one takes, with `trees` trees and the derivatives that it is given.
  static double bytes(const Problem& problem, const TreeSumOptions& options, std::size_t trees);

  /// Sets the training rows' derivatives, which must stay in place while trees are fitted to them.
  void set_derivatives(ConstView gradients, ConstView hessians);
  /// Returns whether the new tree has any split.
  bool add_tree();

  ConstView on_training_rows() const { return sums_.view().slice(0, training_rows_); }
  ConstView on_heldout_rows() const { return sums_.view().slice(training_rows_, sums_.rows() - training_rows_); }

  /// Rewinding the store leaves the rows' values as they were.
  TreeStore& store() { return store_; }
  const TreeStore& store() const { return store_; }

  void archive(Archive& state) { state.field("grower", grower_).field("store", store_).in_place("sums", sums_.flat()); }

 private:
  TreeRows draw_rows(Random random);
  void fit_leaves(std::span<const TreeNode> tree, View values);

  TreeSumOptions options_;
  Random random_;
  std::size_t training_rows_;
  std::vector<Column> columns_;
  RowCells cells_;
  Grower grower_;
  TreeStore store_;
  Matrix sums_;
  ConstView gradients_;
  ConstView hessians_;

  /// Which training rows have no weight. Empty if all have some.
  std::vector<bool> is_weightless_;
  /// Those that are sampled for a tree, and then the others. Each part ascends.
  std::vector<Row, CacheAligned<Row>> rows_;
  std::vector<float> node_values_;
  /// For each share of the rows and each node: the sums of the gradients, and then those of the Hessians.
  std::vector<double> leaf_sums_;
};

}  // namespace adanet::trees
