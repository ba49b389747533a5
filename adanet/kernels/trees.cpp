#include "adanet/kernels/trees.h"

#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/trees.cpp"
#include <hwy/foreach_target.h>

#include "adanet/kernels/trees-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

using Tree = PackedTrees::Tree;

// Rows go through in tiles, whose keys lie key by key. Trees go through in groups, whose leaves are added in registers.
// A group stays in the cache while every tile passes it.
constexpr std::size_t tile_vectors = lanes >= 4 ? 4 : 8;
constexpr std::size_t tile_rows = tile_vectors * lanes;
constexpr std::size_t group_trees = 32;
constexpr std::size_t trees_abreast = 64;

// The scratch space is of floats, so keys are kept there by their bits.
void write_tile_keys(const PackedTrees& trees, ConstView tile, float* keys) {
  for (std::size_t k = 0; k < trees.reads.size(); ++k) {
    const std::size_t column = trees.reads[k].column;
    for (std::size_t row = 0; row < tile_rows; ++row) keys[(k + 1) * tile_rows + row] = tile(row, column);
  }
  for (const PackedTrees::Read& read : trees.reads) {
    keys += tile_rows;
    for (Whole at; at.offset < tile_rows; at.offset += lanes) {
      at.store(hn::BitCast(tag, keys_of(at.load(keys), hn::Set(key_tag, read.key_for_missing()))), keys);
    }
  }
}

void write_row_keys(const PackedTrees& trees, std::span<const float> row, float* keys) {
  *keys = std::bit_cast<float>(std::numeric_limits<std::int32_t>::min());  // so that a walk stays at its leaf
  for (const PackedTrees::Read& read : trees.reads) {
    const float value = row[read.column];
    *++keys = std::bit_cast<float>(std::isnan(value) ? read.key_for_missing() : key_of(value));
  }
}

/// A row on its way down a tree.
struct Walk {
  std::uint32_t node = 0;
  std::uint32_t place = 0;
};

/// Takes each walk down to a leaf, and writes what that holds at its place in `found`. The walks take a step in turns,
/// with no branch, so that their loads overlap.
HWY_INLINE void descend(const PackedTrees::Node* nodes, std::span<Walk> walks, const float* keys, std::int32_t* found) {
  while (!walks.empty()) {
    std::size_t unfinished = 0;
    for (const Walk walk : walks) {
      const PackedTrees::Node node = nodes[walk.node];
      const auto key = std::bit_cast<std::int32_t>(keys[node.key * tile_rows + walk.place]);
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

/// `found` has a line for each tree of the group, with an entry for each row of the tile.
HWY_INLINE void add_found(const PackedTrees& trees, std::size_t count, const std::int32_t* found, View sums) {
  if (sums.columns > 1) {
    for (std::size_t row = 0; row < tile_rows; ++row) {
      const auto leaf = [&](std::size_t t) { return &trees.leaves[found[t * tile_rows + row] * sums.columns]; };
      add_to_row(count, leaf, sums.row(row));
    }
    return;
  }
  for (Whole at; at.offset < tile_rows; at.offset += lanes) {
    Vector sum = at.load(sums.data);
    for (std::size_t t = 0; t < count; ++t)
      sum += hn::BitCast(tag, hn::LoadU(key_tag, found + t * tile_rows + at.offset));
    at.store(sum, sums.data);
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
      descend(trees.nodes.data(), walks, keys, line);
    }
    line += tile_rows;
  }
  add_found(trees, group.size(), found.data(), sums);
}

/// A row alone walks all the group's trees abreast, so that their loads overlap.
void add_group_to_row(const PackedTrees& trees, std::span<const Tree> group, const float* keys, View sums) {
  const PackedTrees::Node* nodes = trees.nodes.data();
  std::array<std::uint32_t, trees_abreast> places{};
  const auto walks = std::span(places).first(group.size());
  std::ranges::transform(group, walks.begin(), &Tree::root);
  for (std::uint32_t keys_read = 1; keys_read != 0;) {
    keys_read = 0;
    for (std::uint32_t& place : walks) {
      const PackedTrees::Node& node = nodes[place];
      place = node.left + (std::bit_cast<std::int32_t>(keys[node.key]) > node.threshold ? 1 : 0);
      keys_read |= node.key;
    }
  }
  if (sums.columns == 1) {
    for (const std::uint32_t place : walks) sums.data[0] += std::bit_cast<float>(nodes[place].threshold);
  } else {
    const auto leaf = [&](std::size_t t) { return &trees.leaves[nodes[walks[t]].threshold * sums.columns]; };
    add_to_row(group.size(), leaf, sums.flat());
  }
}

std::size_t rows_in_tiles(std::size_t rows) { return rows / tile_rows * tile_rows; }

void add_leaves(const PackedTrees& trees, ConstView values, std::span<float> scratch, View sums) {
  const std::size_t tiled = rows_in_tiles(values.rows);
  const auto keys = [&](std::size_t row) HWY_ATTR { return &scratch[row * trees.keys()]; };
  for (std::size_t row = 0; row < tiled; row += tile_rows)
    write_tile_keys(trees, values.slice(row, tile_rows), keys(row));
  for (std::size_t row = tiled; row < values.rows; ++row) write_row_keys(trees, values.row(row), keys(row));

  const auto group_from = [&](std::size_t first, std::size_t size) {
    return std::span(trees.trees).subspan(first, std::min(size, trees.trees.size() - first));
  };
  for (std::size_t first = 0; first < trees.trees.size(); first += group_trees) {
    for (std::size_t row = 0; row < tiled; row += tile_rows)
      add_group_to_tile(trees, group_from(first, group_trees), keys(row), sums.slice(row, tile_rows));
  }
  for (std::size_t first = 0; first < trees.trees.size(); first += trees_abreast) {
    for (std::size_t row = tiled; row < values.rows; ++row)
      add_group_to_row(trees, group_from(first, trees_abreast), keys(row), sums.slice(row, 1));
  }
}

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(rows_in_tiles);
HWY_EXPORT(add_leaves);

std::int32_t key_of(float number) {
  constexpr auto smallest_normal = std::bit_cast<std::int32_t>(std::numeric_limits<float>::min());
  const auto magnitude = std::bit_cast<std::int32_t>(std::abs(number));
  if (magnitude < smallest_normal) return 0;
  return std::signbit(number) ? -magnitude : magnitude;
}

std::size_t rows_in_tiles(std::size_t rows) { return HWY_DYNAMIC_DISPATCH(rows_in_tiles)(rows); }

void add_leaves(const PackedTrees& trees, ConstView values, std::span<float> scratch, View sums) {
  HWY_DYNAMIC_DISPATCH(add_leaves)(trees, values, scratch, sums);
}

}  // namespace adanet::kernels
#endif
