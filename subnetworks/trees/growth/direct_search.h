#pragma once

#include "subnetworks/trees/growth/histogram.h"

namespace adanet::trees {

/// Does what `search_histogram` does, straight from the node's rows and visiting only the bins that they occupy. That
/// is faster for a small node, and for a tree whose nodes each look at different columns.
void search_rows(const SplitSearch& search, std::uint32_t index, const Column& column, StridedBins bins,
                 const RowCells& cells, Sum* scratch, Split& best);

}  // namespace adanet::trees
