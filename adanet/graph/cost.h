#pragma once

// What predicting costs, estimated from the graph alone so that a search that obeys a limit stays reproducible.

#include <span>

#include "adanet/graph/graph.h"

namespace adanet {
namespace cost {

// Nanoseconds on one core of a recent x86-64 server, in large batches. benchmarks/serving.py checks them.

/// Within a matrix product.
inline constexpr double multiply_add = 0.02;
/// Reading or writing one value in a vector loop.
inline constexpr double move = 0.1;
/// An exponential or the like in a vector loop.
inline constexpr double function = 0.4;
/// One value handled alone, such as a look-up.
inline constexpr double pick = 0.7;
/// A split of a tree that is small enough to be put to whole vectors of rows.
inline constexpr double swept_split = 0.055;
/// A level of any other tree.
inline constexpr double tree_level = 1.3;

constexpr double of(std::size_t count, double price) { return static_cast<double>(count) * price; }

}  // namespace cost

/// The estimated time that `outputs` take for each row of a large batch, on one thread.
double microseconds_per_row(const Graph& graph, std::span<const NodeId> outputs);

}  // namespace adanet
