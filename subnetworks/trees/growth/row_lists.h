#pragma once

// Vectorised passes over the rows of a node.

#include <span>

#include "subnetworks/trees/growth/split.h"

namespace adanet::trees {

/// Moves the rows that go left to the front and returns their number. Each side keeps its order, so that later passes
/// still move forwards through memory. `spare` has room for as many rows.
std::size_t partition_rows(std::span<Row> rows, std::span<const Bin> bins, Split split, Row* spare);

/// Writes each column's sum over the listed rows.
void sum_over_rows(ConstView values, std::span<const Row> rows, std::span<double> sums);

/// Adds `values` to each listed row of `sums`.
void add_to_rows(std::span<const float> values, std::span<const Row> rows, View sums);

}  // namespace adanet::trees
