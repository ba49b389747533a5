#include <bit>

#include "adanet/graph/ops/forest/forms.h"

namespace adanet::forest_forms {
namespace {

using kernels::PackedTrees;

/// The reference machine's, by which it chooses between sweeping and walking a tree.
constexpr std::size_t lanes = 8;

/// Leaves of one output take none.
std::size_t vectors_in_a_leaf(std::size_t outputs) { return outputs == 1 ? 0 : (outputs + lanes - 1) / lanes; }

}  // namespace

Work work_per_row(const PackedTrees& packed, std::size_t outputs) {
  constexpr Work key{.one_by_one = 1.7};
  constexpr Work leaf_vector{.one_by_one = 2.1};
  constexpr Work swept_leaf{.in_sweeps = 0.6};
  constexpr Work swept_split{.in_sweeps = 0.076};
  constexpr Work walked_leaf{.one_by_one = 0.6};
  constexpr Work walked_level{.one_by_one = 1.4};
  // A walk misses the cache more often in a larger tree.
  constexpr Work walked_node{.one_by_one = 0.028};

  Work work = packed.keys() * key + packed.trees.size() * vectors_in_a_leaf(outputs) * leaf_vector;
  for (std::size_t i = 0; i < packed.trees.size(); ++i) {
    const PackedTrees::Tree& tree = packed.trees[i];
    const std::size_t nodes = packed.nodes_of(i).size();
    const bool is_swept = tree.fork_count > 0 && tree.fork_count <= lanes * tree.depth;
    work += is_swept ? swept_leaf + tree.fork_count * swept_split
                     : walked_leaf + std::bit_width(nodes) * walked_level + nodes * walked_node;
  }
  return work;
}

// It passes over too many thresholds, which no built-in learner has.
Work work_for_one_row(const PackedTrees& packed, std::size_t outputs) {
  constexpr Work start{.one_by_one = 80, .bytes = 20'000};
  constexpr Work key{.one_by_one = 2};
  constexpr Work leaf{.one_by_one = 1, .bytes = 20};
  constexpr Work leaf_vector{.one_by_one = 1.5, .bytes = 200};
  constexpr Work split_in_lane{.in_vectors = 0.02, .bytes = 3};
  constexpr Work shuffle_in_lane{.in_vectors = 0.008};
  constexpr Work walked_level{.one_by_one = 1.5, .bytes = 180};
  constexpr Work walked_node{.bytes = 3};

  Work work = start + packed.keys() * key + packed.trees.size() * (leaf + vectors_in_a_leaf(outputs) * leaf_vector);
  if (is_small_enough_for_lanes(packed, outputs)) {
    const std::size_t shuffles = 1 + packed.reads.size() / kernels::TreeLanes::group_keys;
    return work + packed.nodes.size() / 2 * (split_in_lane + shuffles * shuffle_in_lane);
  }
  for (const PackedTrees::Tree& tree : packed.trees) work += tree.depth * walked_level;
  return work + packed.nodes.size() * walked_node;
}

}  // namespace adanet::forest_forms
