#pragma once

#include <algorithm>

#include "adanet/base/parallel.h"
#include "subnetworks/trees/growth/grower.h"

namespace adanet::trees {

/// Goes through a tree's leaves a stripe of rows at a time. A leaf's own rows are scattered, so in a long table each
/// would take a cache line from memory, whereas a stripe is fetched once for all the leaves.
class Stripes {
 public:
  static constexpr std::size_t rows = 1U << 15U;

  explicit Stripes(std::size_t table_rows) : count_((table_rows + rows - 1) / rows) {}

  /// Threads take a share of the stripes each. The shares follow from the rows alone.
  std::size_t shares() const { return std::min<std::size_t>(count_, 64); }

  /// Calls `take(share, node, rows)` for the parts of each leaf's `list`, which must ascend.
  template <class Take>
  void visit(std::span<const TreeNode> tree, std::span<Row> TreeRows::* list, const Take& take) const {
    const auto visit_share = [&](std::size_t share) {
      for (std::size_t stripe = share * count_ / shares(); stripe < (share + 1) * count_ / shares(); ++stripe) {
        for (std::size_t node = 0; node < tree.size(); ++node) {
          if (tree[node].is_leaf()) take(share, node, within(stripe, tree[node].rows.*list));
        }
      }
    };
    parallel_for(shares(), std::cref(visit_share));
  }

 private:
  std::span<const Row> within(std::size_t stripe, std::span<const Row> listed) const {
    if (count_ == 1) return listed;
    return std::ranges::equal_range(listed, stripe, {}, [](Row row) { return row / rows; });
  }

  std::size_t count_;
};

}  // namespace adanet::trees
