#include "adanet/kernels/tree_lanes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "adanet/kernels/tree_lanes.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>

#include "adanet/kernels/trees-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::kernels::HWY_NAMESPACE {

bool has_tree_lanes() { return HWY_TARGET != HWY_SCALAR; }

#if HWY_TARGET == HWY_SCALAR

void add_leaves_to_row(const TreeLanes& /*layout*/, std::span<const float> /*row*/, std::span<float> /*sums*/) {}

#else

using ByteTag = hn::ScalableTag<std::uint8_t>;
using Bytes = hn::Vec<ByteTag>;
constexpr ByteTag byte_tag;
constexpr hn::RebindToSigned<ByteTag> rank_tag;
constexpr std::size_t byte_lanes = hn::MaxLanes(byte_tag);
/// The bytes that one shuffle chooses among.
constexpr std::size_t shuffled = 16;

using Ranks = std::array<std::int8_t, TreeLanes::most_keys>;
using Reached = std::array<std::uint8_t, TreeLanes::group_trees>;

void rank_keys(const TreeLanes& layout, std::span<const float> row, Ranks& ranks) {
  constexpr std::size_t vectors = TreeLanes::group_keys / lanes;
  std::array<float, TreeLanes::most_keys> values{};
  std::array<std::int32_t, TreeLanes::most_keys> for_missing{};
  for (std::size_t k = 0; k < layout.reads.size(); ++k) {
    values[k] = row[layout.reads[k].column];
    for_missing[k] = layout.reads[k].key_for_missing();
  }
  const auto* line = layout.cuts.data();
  for (std::size_t group = 0; group < layout.cut_lines.size(); ++group) {
    const std::size_t first = group * TreeLanes::group_keys;
    Keys keys[vectors];  // std::array drops a vector type's alignment
    Keys counts[vectors];
    for (std::size_t v = 0; v < vectors; ++v) {
      const std::size_t at = first + v * lanes;
      keys[v] = keys_of(hn::LoadU(tag, &values[at]), hn::LoadU(key_tag, &for_missing[at]));
      counts[v] = hn::Set(key_tag, -TreeLanes::rank_offset);
    }
    for (const auto* end = line + layout.cut_lines[group]; line != end; ++line) {
      for (std::size_t v = 0; v < vectors; ++v)
        counts[v] -= hn::VecFromMask(key_tag, hn::Gt(keys[v], hn::LoadU(key_tag, line->data() + v * lanes)));
    }
    constexpr hn::Rebind<std::int8_t, Tag> narrow;
    for (std::size_t v = 0; v < vectors; ++v)
      hn::StoreU(hn::DemoteTo(narrow, counts[v]), narrow, &ranks[first + v * lanes]);
  }
}

/// The ranks of keys that are below `Tables` × `shuffled`. `places` has their places within a table.
template <std::size_t Tables>
HWY_INLINE Bytes look_up(const std::int8_t* ranks, Bytes keys, Bytes places) {
  if constexpr (Tables == 1) {
    return hn::TableLookupBytes(hn::BitCast(byte_tag, hn::LoadDup128(rank_tag, ranks)), places);
  } else {
    constexpr std::size_t lower = std::bit_floor(Tables - 1);
    return hn::IfThenElse(hn::TestBit(keys, hn::Set(byte_tag, lower * shuffled)),
                          look_up<Tables - lower>(ranks + lower * shuffled, keys, places),
                          look_up<lower>(ranks, keys, places));
  }
}

template <std::size_t Tables>
HWY_NOINLINE void sweep(std::span<const TreeLanes::Splits> splits, const Ranks& ranks, Reached& reached) {
  constexpr std::size_t vectors = TreeLanes::group_trees / byte_lanes;
  Bytes leaves[vectors];
  for (Bytes& leaf : leaves) leaf = hn::Zero(byte_tag);
  Bytes number = hn::Zero(byte_tag);
  for (const TreeLanes::Splits& split : splits) {
    number += hn::Set(byte_tag, 1);
#pragma GCC unroll 4
    for (std::size_t v = 0; v < vectors; ++v) {
      const std::size_t at = v * byte_lanes;
      const Bytes keys = hn::Load(byte_tag, &split.key[at]);
      const Bytes rank = look_up<Tables>(ranks.data(), keys, hn::And(keys, hn::Set(byte_tag, shuffled - 1)));
      const auto goes_right = hn::Gt(hn::BitCast(rank_tag, rank), hn::Load(rank_tag, &split.cut[at]));
      const auto is_here = hn::Eq(leaves[v], hn::Load(byte_tag, &split.from[at]));
      leaves[v] = hn::IfThenElse(hn::And(hn::RebindMask(byte_tag, goes_right), is_here), number, leaves[v]);
    }
  }
  for (std::size_t v = 0; v < vectors; ++v) hn::StoreU(leaves[v], byte_tag, &reached[v * byte_lanes]);
}

void add_leaves_to_row(const TreeLanes& layout, std::span<const float> row, std::span<float> sums) {
  constexpr std::array sweeps{sweep<1>,  sweep<1>,  sweep<2>,  sweep<3>,  sweep<4>,  sweep<5>,
                              sweep<6>,  sweep<8>,  sweep<8>,  sweep<12>, sweep<12>, sweep<12>,
                              sweep<12>, sweep<16>, sweep<16>, sweep<16>, sweep<16>};
  const auto sweep_group = sweeps[hwy::DivCeil(layout.reads.size(), shuffled)];
  alignas(64) Ranks ranks{};
  rank_keys(layout, row, ranks);

  // A group's leaves are fetched from memory while the next group is swept.
  std::array<const float*, TreeLanes::group_trees> fetched;
  std::size_t waiting = 0;
  const TreeLanes::Splits* splits = layout.splits.data();
  const float* leaves = layout.leaves.data();
  for (const TreeLanes::Group group : layout.groups) {
    Reached reached;  // The sweep fills it.
    sweep_group({splits, group.splits}, ranks, reached);
    splits += group.splits;
    add_to_row(waiting, [&](std::size_t tree) { return fetched[tree]; }, sums);
    for (waiting = 0; waiting < group.trees; ++waiting, leaves += (group.splits + 1) * sums.size())
      hwy::Prefetch(fetched[waiting] = leaves + reached[waiting] * sums.size());
  }
  add_to_row(waiting, [&](std::size_t tree) { return fetched[tree]; }, sums);
}

#endif

}  // namespace adanet::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::kernels {

HWY_EXPORT(has_tree_lanes);
HWY_EXPORT(add_leaves_to_row);

bool has_tree_lanes() { return HWY_DYNAMIC_DISPATCH(has_tree_lanes)(); }

void add_leaves_to_row(const TreeLanes& lanes, std::span<const float> row, std::span<float> sums) {
  HWY_DYNAMIC_DISPATCH(add_leaves_to_row)(lanes, row, sums);
}

}  // namespace adanet::kernels
#endif
