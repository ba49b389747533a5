#pragma once

#include <vector>

#include "subnetworks/builder.h"
#include "subnetworks/trees/columns/bins.h"
#include "subnetworks/trees/columns/recipes.h"

namespace adanet::trees {

struct ColumnOptions {
  std::size_t bins = most_bins - 1;
  std::size_t one_hot_levels = 0;
  std::size_t generated_features = 0;
};

/// Something that trees can split on.
struct Column {
  /// For a fold's training rows and then its held-out rows. Trees number the rows in this order.
  std::vector<Bin> bins;
  /// The bins that hold values.
  std::size_t values = 0;
  /// Whether any row is in the bin after those.
  bool has_missing = false;
  Recipe recipe;
  /// Unused for levels, whose bins are their codes.
  BinEdges edges;
  /// 1 if the trees may only rise with it, −1 if they may only fall, and otherwise 0.
  float direction = 0;

  std::size_t size() const { return values + (has_missing ? 1 : 0); }
  /// If not, a split parts one bin from all the others.
  bool is_ordered() const { return recipe.kind != Recipe::Kind::levels; }
};

/// The columns of one job, in order of their recipes' kinds. Those that are constant in training are left out.
std::vector<Column> make_columns(const BuildContext& context, const ColumnOptions& options);

/// The most columns that `make_columns` can return.
std::size_t most_columns(const Schema& schema, const ColumnOptions& options);

}  // namespace adanet::trees
