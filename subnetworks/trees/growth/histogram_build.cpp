#include <algorithm>
#include <array>

#include "subnetworks/trees/growth/histogram.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "subnetworks/trees/growth/histogram_build.cpp"
#include <hwy/foreach_target.h>

#include "subnetworks/trees/growth/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace adanet::trees::HWY_NAMESPACE {

/// Adds each row's cell to its bin's in the scratch space, where the columns follow each other.
template <std::size_t Columns, class Ops>
void sweep(const HistogramPass& pass, const Ops ops) {
  if constexpr (Columns > 1) {
    if (pass.parts.size() < Columns) return sweep<Columns - 1>(pass, ops);
  }
  std::array<const Bin*, Columns> bins{};
  for (std::size_t i = 0; i < Columns; ++i) bins[i] = pass.parts[i].bins.first;
  const std::size_t stride = pass.parts[0].bins.stride;
  const Sum* cells = pass.cells.data();
  auto* tallies = reinterpret_cast<std::byte*>(pass.scratch);
  const std::span<const Row> rows = pass.rows;
  const std::size_t announced = pass.parts[0].bins.is_far() || ops.is_wide ? rows.size() : 0;
  for (std::size_t next = 0; next < rows.size(); ++next) {
    if (next + look_ahead < announced) {
      const std::size_t later = rows[next + look_ahead];
      ops.prefetch(cells + later * ops.width());
      __builtin_prefetch(bins.front() + later * stride);
      __builtin_prefetch(bins.back() + later * stride);
    }
    const std::size_t row = rows[next];
    for (std::size_t at = 0; at < ops.width(); at += ops.step) {
      const auto cell = hn::Load(ops.part_tag, cells + row * ops.width() + at);
      for (std::size_t i = 0; i < Columns; ++i) {
        std::size_t offset = (bins[i][row * stride] * ops.width() + at) * sizeof(Sum);
        // This keeps GCC from adding up the address, which the load and the store can do for nothing.
        asm("" : "+r"(offset), "+r"(tallies));
        Sum* target = reinterpret_cast<Sum*>(tallies + offset) + i * tally_stride * ops.width();
        hn::Store(hn::Load(ops.part_tag, target) + cell, ops.part_tag, target);
      }
    }
  }
}

template <class Ops>
void tally(const HistogramPass& pass, const Ops ops) {
  constexpr std::size_t block = 2048;  // rows whose cells and bins stay in the cache
  constexpr std::size_t most_columns = columns_per_sweep(Ops::part);
  const std::size_t sweeps = (pass.parts.size() + most_columns - 1) / most_columns;
  HistogramPass piece = pass;
  for (std::size_t row = 0; row < pass.rows.size(); row += block) {
    piece.rows = pass.rows.subspan(row, std::min(block, pass.rows.size() - row));
    for (std::size_t i = 0; i < sweeps; ++i) {
      piece.parts = even_share(pass.parts, i, sweeps);
      piece.scratch = pass.scratch + (piece.parts.data() - pass.parts.data()) * tally_stride * ops.width();
      sweep<most_columns>(piece, ops);
    }
  }
}

/// Each lane plus all the lanes before it: within blocks of four, which is cheap, and then across them.
HWY_INLINE SumVector running_totals(SumVector sums) {
#if HWY_TARGET != HWY_SCALAR
  sums += hn::ShiftLeftLanes<1>(sum_tag, sums);
  sums += hn::ShiftLeftLanes<2>(sum_tag, sums);
#endif
  const SumVector lane = hn::Iota(sum_tag, 0);
  for (Sum shift = 4; shift < Sum{lanes}; shift *= 2) {
    const auto source =
        hn::And(hn::Or(lane - hn::Set(sum_tag, shift), hn::Set(sum_tag, 3)), hn::Set(sum_tag, lanes - 1));
    const auto has_source = hn::BroadcastSignBit(hn::Set(sum_tag, shift - 1) - lane);
    sums += hn::And(has_source, hn::TableLookupLanes(sums, hn::IndicesFromVec(sum_tag, source)));
  }
  return sums;
}

/// Moves the first `Channels` of four interleaved channels into the histogram from `offset` on, and leaves zeros.
template <std::size_t Channels>
void spread(const HistogramPass& pass, const Column& column, Sum* quads, std::size_t offset) {
  const std::size_t size = padded_size(column);
  const bool ordered = column.is_ordered();
  Sum* const histogram = pass.histogram;
  Sum* const remainder = pass.remainder;
  const auto last_lane = hn::IndicesFromVec(sum_tag, hn::Set(sum_tag, lanes - 1));
  std::array<SumVector, Channels> carried{};
  for (std::size_t bin = 0; bin < size; bin += lanes) {
    std::array<SumVector, 4> sums{};
    hn::LoadInterleaved4(sum_tag, quads + 4 * bin, sums[0], sums[1], sums[2], sums[3]);
    for (std::size_t i = 0; i < 4; ++i) hn::Store(hn::Zero(sum_tag), sum_tag, quads + 4 * bin + i * lanes);
    for (std::size_t i = 0; i < Channels; ++i) {
      if (ordered) {
        const SumVector own = running_totals(sums[i]);
        sums[i] = own + carried[i];
        carried[i] += hn::TableLookupLanes(own, last_lane);
      }
      const std::size_t at = offset + i * size + bin;
      hn::Store(sums[i], sum_tag, histogram + at);
      if (remainder != nullptr) hn::Store(hn::Load(sum_tag, remainder + at) - sums[i], sum_tag, remainder + at);
    }
  }
}

/// The same for cells of more than four channels, four at a time.
void spread_wide(const HistogramPass& pass, const HistogramPart& part, Sum* tallies) {
  const CellLayout layout = pass.cells.layout();
  const std::size_t width = layout.width();
  const std::size_t size = padded_size(*part.column);
  Sum* quads = pass.scratch + columns_per_pass(width) * width * tally_stride;
  for (std::size_t channel = 0; channel < layout.channels(); channel += 4) {
    for (std::size_t bin = 0; bin < size; ++bin)
      hwy::CopyBytes<4 * sizeof(Sum)>(tallies + bin * width + channel, quads + 4 * bin);
    const std::size_t offset = part.offset + channel * size;
    switch (layout.channels() - channel) {  // always odd
      case 1: spread<1>(pass, *part.column, quads, offset); break;
      case 3: spread<3>(pass, *part.column, quads, offset); break;
      default: spread<4>(pass, *part.column, quads, offset);
    }
  }
  std::fill_n(tallies, size * width, 0);
}

void build_histogram(const HistogramPass& pass) {
  with_cell_ops(pass.cells.layout(), [&](auto ops) HWY_ATTR {
    tally(pass, ops);
    Sum* tallies = pass.scratch;
    for (const HistogramPart& part : pass.parts) {
      if constexpr (ops.has_one_output) {
        spread<3>(pass, *part.column, tallies, part.offset);
      } else {
        spread_wide(pass, part, tallies);
      }
      tallies += tally_stride * ops.width();
    }
  });
}

}  // namespace adanet::trees::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace adanet::trees {

HWY_EXPORT(build_histogram);

void build_histogram(const HistogramPass& pass) { HWY_DYNAMIC_DISPATCH(build_histogram)(pass); }

}  // namespace adanet::trees
#endif
