#include "adanet/kernels/trees.h"

#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/trees.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

using Tree = PackedTrees::Tree;
using Keys = hn::Vec<hn::RebindToSigned<Tag>>;
constexpr hn::RebindToSigned<Tag> key_tag;

// Rows go through in tiles, whose keys lie key by key. Trees go through in groups, whose leaves are added in registers.
// A group stays in the cache while every tile passes it.
constexpr std::size_t tile_vectors = lanes >= 4 ? 4 : 8;
constexpr std::size_t tile_rows = tile_vectors * lanes;
constexpr std::size_t group_trees = 32;
static_assert(lanes <= PackedTrees::leaf_padding);

/// The vector form of `key_of`, with the key for a missing value.
HWY_INLINE Keys keys_of(Vector values, bool missing_go_left) {
  using Limits = std::numeric_limits<std::int32_t>;
  const auto bits_of = [](float x) HWY_ATTR { return hn::Set(key_tag, std::bit_cast<std::int32_t>(x)); };
  const Keys bits = hn::BitCast(key_tag, values);
  const Keys magnitude = hn::And(bits, hn::Set(key_tag, Limits::max()));
  Keys keys = hn::IfThenElse(hn::Lt(bits, hn::Zero(key_tag)), hn::Neg(magnitude), magnitude);
  keys = hn::IfThenZeroElse(hn::Lt(magnitude, bits_of(std::numeric_limits<float>::min())), keys);
  const auto missing = hn::Gt(magnitude, bits_of(std::numeric_limits<float>::infinity()));
  return hn::IfThenElse(missing, hn::Set(key_tag, missing_go_left ? Limits::min() : Limits::max()), keys);
}

// The scratch space is of floats, so keys are kept there by their bits.
void write_tile_keys(const PackedTrees& trees, ConstView tile, float* keys) {
  for (std::size_t k = 0; k < trees.reads.size(); ++k) {
    const std::size_t column = trees.reads[k].column;
    for (std::size_t row = 0; row < tile_rows; ++row) keys[(k + 1) * tile_rows + row] = tile(row, column);
  }
  for (const PackedTrees::Read& read : trees.reads) {
    keys += tile_rows;
    for (Whole at; at.offset < tile_rows; at.offset += lanes) {
      at.store(hn::BitCast(tag, keys_of(at.load(keys), read.missing_go_left)), keys);
    }
  }
}

void write_row_keys(const PackedTrees& trees, std::span<const float> row, float* keys) {
  using Limits = std::numeric_limits<std::int32_t>;
  for (const auto& [column, missing_go_left] : trees.reads) {
    const std::int32_t missing = missing_go_left ? Limits::min() : Limits::max();
    *++keys = std::bit_cast<float>(std::isnan(row[column]) ? missing : key_of(row[column]));
  }
}

/// A row on its way down a tree.
struct Walk {
  std::uint32_t node = 0;
  std::uint32_t place = 0;
};

/// Takes each walk down to a leaf, and writes what that holds at its place in `found`. The walks take a step in turns,
/// with no branch, so that their loads overlap. Key k is at k · KeyStride + place · PlaceStride.
template <std::size_t KeyStride, std::size_t PlaceStride>
HWY_INLINE void descend(const PackedTrees::Node* nodes, std::span<Walk> walks, const float* keys, std::int32_t* found) {
  while (!walks.empty()) {
    std::size_t unfinished = 0;
    for (const Walk walk : walks) {
      const PackedTrees::Node node = nodes[walk.node];
      const auto key = std::bit_cast<std::int32_t>(keys[node.key * KeyStride + walk.place * PlaceStride]);
      found[walk.place] = node.threshold;
      walks[unfinished] = {node.left + (key > node.threshold ? 1 : 0), walk.place};
      unfinished += node.key == 0 ? 0 : 1;
    }
    walks = walks.first(unfinished);
  }
}

/// Puts every split to every row of a tile. That is more work than walking, but needs no look-up for each row.
HWY_INLINE void sweep(const PackedTrees& trees, const Tree& tree, const float* keys, std::int32_t* found) {
  const auto forks = std::span(trees.forks).subspan(tree.first_fork, tree.fork_count);
  Keys at[tile_vectors];  // std::array drops a vector type's alignment
  for (Keys& leaf : at) leaf = hn::Set(key_tag, forks.front().from);
  for (const PackedTrees::Fork& fork : forks) {
    const float* tested = keys + fork.key * tile_rows;
#pragma GCC unroll 8
    for (std::size_t v = 0; v < tile_vectors; ++v) {
      const auto right = hn::Gt(hn::BitCast(key_tag, Whole{v * lanes}.load(tested)), hn::Set(key_tag, fork.threshold));
      const auto moves = hn::And(right, hn::Eq(at[v], hn::Set(key_tag, fork.from)));
      at[v] = hn::IfThenElse(moves, hn::Set(key_tag, fork.to), at[v]);
    }
  }
  for (std::size_t v = 0; v < tile_vectors; ++v) hn::StoreU(at[v], key_tag, found + v * lanes);
  const PackedTrees::Node* nodes = trees.nodes.data();
  for (std::size_t row = 0; row < tile_rows; ++row) found[row] = nodes[found[row]].threshold;
}

/// `found` has a line for each tree of the group, with an entry for each of the `Rows`.
template <std::size_t Rows>
HWY_INLINE void add_found(const PackedTrees& trees, std::size_t count, const std::int32_t* found, View sums) {
  if (sums.columns > 1) {
    for (std::size_t row = 0; row < Rows; ++row) {
      for_each_vector(sums.columns, [&](auto at) HWY_ATTR {
        Vector sum = at.load(sums.row(row).data());
        for (std::size_t t = 0; t < count; ++t) {
          sum += Whole{at.offset}.load(&trees.leaves[found[t * Rows + row] * sums.columns]);
        }
        at.store(sum, sums.row(row).data());
      });
    }
  } else if constexpr (Rows == 1) {
    for (std::size_t t = 0; t < count; ++t) sums.data[0] += std::bit_cast<float>(found[t]);
  } else {
    for (Whole at; at.offset < Rows; at.offset += lanes) {
      Vector sum = at.load(sums.data);
      for (std::size_t t = 0; t < count; ++t) sum += hn::BitCast(tag, hn::LoadU(key_tag, found + t * Rows + at.offset));
      at.store(sum, sums.data);
    }
  }
}

void add_group_to_tile(const PackedTrees& trees, std::span<const Tree> group, const float* keys, View sums) {
  alignas(64) std::array<std::int32_t, group_trees * tile_rows> found;  // each tree fills its line
  std::int32_t* line = found.data();
  for (const Tree& tree : group) {
    if (tree.fork_count > 0 && tree.fork_count <= lanes * tree.depth) {
      sweep(trees, tree, keys, line);
    } else {
      std::array<Walk, tile_rows> walks;
      for (std::uint32_t row = 0; row < tile_rows; ++row) walks[row] = {tree.root, row};
      descend<tile_rows, 1>(trees.nodes.data(), walks, keys, line);
    }
    line += tile_rows;
  }
  add_found<tile_rows>(trees, group.size(), found.data(), sums);
}

/// A row alone walks several trees at once.
void add_group_to_row(const PackedTrees& trees, std::span<const Tree> group, const float* keys, View sums) {
  std::array<std::int32_t, group_trees> found{};
  std::array<Walk, group_trees> walks;
  for (std::uint32_t t = 0; t < group.size(); ++t) walks[t] = {group[t].root, t};
  descend<1, 0>(trees.nodes.data(), {walks.data(), group.size()}, keys, found.data());
  add_found<1>(trees, group.size(), found.data(), sums);
}

void add_leaves(const PackedTrees& trees, ConstView values, std::span<float> scratch, View sums) {
  const std::size_t tiled = values.rows / tile_rows * tile_rows;
  const auto keys = [&](std::size_t row) HWY_ATTR { return &scratch[row * trees.keys()]; };
  for (std::size_t row = 0; row < tiled; row += tile_rows)
    write_tile_keys(trees, values.slice(row, tile_rows), keys(row));
  for (std::size_t row = tiled; row < values.rows; ++row) write_row_keys(trees, values.row(row), keys(row));

  for (std::size_t first = 0; first < trees.trees.size(); first += group_trees) {
    const auto group = std::span(trees.trees).subspan(first, std::min(group_trees, trees.trees.size() - first));
    for (std::size_t row = 0; row < tiled; row += tile_rows) {
      add_group_to_tile(trees, group, keys(row), sums.slice(row, tile_rows));
    }
    for (std::size_t row = tiled; row < values.rows; ++row)
      add_group_to_row(trees, group, keys(row), sums.slice(row, 1));
  }
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(add_leaves);

std::int32_t key_of(float number) {
  constexpr auto smallest_normal = std::bit_cast<std::int32_t>(std::numeric_limits<float>::min());
  const auto magnitude = std::bit_cast<std::int32_t>(std::abs(number));
  if (magnitude < smallest_normal) return 0;
  return std::signbit(number) ? -magnitude : magnitude;
}

void add_leaves(const PackedTrees& trees, ConstView values, std::span<float> scratch, View sums) {
  HWY_DYNAMIC_DISPATCH(add_leaves)(trees, values, scratch, sums);
}

}  // namespace adanet::kernels
#endif
