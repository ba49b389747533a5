#pragma once

// Vectorised passes over the rows of a node.

#include <algorithm>
#include <span>

#include "adanet/base/parallel.h"
#include "subnetworks/trees/growth/split.h"

namespace adanet::trees {

/// How many threads are worth waking for a pass over so many rows.
inline std::size_t shards_for(std::size_t rows) {
  constexpr std::size_t fewest_rows = 8192;
  return std::clamp<std::size_t>(rows / fewest_rows, 1, thread_count());
}

/// Moves the rows that go left to the front and returns their number. Each side keeps its order, so that later passes
/// still move forwards through memory. `spare` has room for as many rows.
std::size_t partition_rows(std::span<Row> rows, std::span<const Bin> bins, Split split, Row* spare);

/// Adds each column's sum over the listed rows to `sums`.
void sum_over_rows(ConstView values, std::span<const Row> rows, std::span<double> sums);

/// Adds `values` to each listed row of `sums`.
void add_to_rows(std::span<const float> values, std::span<const Row> rows, View sums);

}  // namespace adanet::trees
