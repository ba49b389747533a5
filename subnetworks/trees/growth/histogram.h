#pragma once

// A node's histogram has a part for each column: channel after channel, each with a sum for every bin. An ordered
// column's sums are running totals. That survives subtraction, and lets a search score a vector of thresholds at once.

#include <span>

#include "subnetworks/trees/columns/bin_reader.h"
#include "subnetworks/trees/growth/split.h"

namespace adanet::trees {

/// The sums in one channel of a column's part: whole vectors of any width.
inline std::size_t padded_size(const Column& column) { return (column.size() + 15) / 16 * 16; }

/// A column, where its part starts in every histogram, and where to read its bins for the node in hand.
struct HistogramPart {
  const Column* column = nullptr;
  std::size_t offset = 0;
  StridedBins bins;
};

/// Share number `index` of `count` that are as equal as can be.
inline std::span<const HistogramPart> even_share(std::span<const HistogramPart> parts, std::size_t index,
                                                 std::size_t count) {
  const std::size_t first = index * parts.size() / count;
  return parts.subspan(first, (index + 1) * parts.size() / count - first);
}

/// The most columns that one sweep over some rows fills. Several at once hide the wait for a bin that was just updated,
/// and more would not fit the fastest cache.
constexpr std::size_t columns_per_sweep(std::size_t cell_width) { return cell_width == 4 ? 10 : 8; }

/// The most columns in a pass, which fetches each block of rows from memory once and sweeps it several times.
constexpr std::size_t columns_per_pass(std::size_t cell_width) {
  return columns_per_sweep(cell_width) * (cell_width <= 16 ? 5 : 1);
}

/// Cells from one column's tallies to the next's. A constant saves registers, and a power of two would make the
/// columns compete for the same cache lines.
inline constexpr std::size_t tally_stride = most_bins + 20;

/// The size of the working space that the builds and searches here and in direct_search.h need. They find it zeroed
/// and leave it so.
inline std::size_t scratch_size(CellLayout layout) {
  return (columns_per_pass(layout.width()) * layout.width() + 4) * tally_stride + overread;
}

struct HistogramPass {
  const RowCells& cells;
  std::span<const Row> rows;
  /// At most `columns_per_pass`, whose bins have one stride.
  std::span<const HistogramPart> parts;
  Sum* histogram = nullptr;
  /// If set, the histogram of a superset of the rows. They are taken out of it.
  Sum* remainder = nullptr;
  Sum* scratch = nullptr;
};

void build_histogram(const HistogramPass& pass);

/// Replaces `best` if the column at `index`, whose part of the node's histogram is `sums`, has a higher-scoring split.
void search_histogram(const SplitSearch& search, std::uint32_t index, const Column& column, const Sum* sums,
                      Split& best);

}  // namespace adanet::trees
