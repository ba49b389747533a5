#pragma once

// A proof, op by op, of which way a graph's values can move as some of its inputs do. It holds for any row.

#include <span>
#include <vector>

#include "adanet/base/layer_kinds.h"
#include "adanet/data/schema.h"
#include "adanet/graph/graph.h"

namespace adanet {

/// Which ways a number may move. With neither, it stays as it is.
struct Drift {
  bool up = false;
  bool down = false;

  bool moves() const { return up || down; }
  Drift reversed() const { return {down, up}; }
  /// That of its product with a fixed number.
  Drift times(float factor) const { return factor == 0 ? Drift() : (factor > 0 ? *this : reversed()); }
  Drift operator|(Drift other) const { return {up || other.up, down || other.down}; }
  bool operator==(const Drift&) const = default;
};

/// One for each of a value's numbers in a row.
using Drifts = std::vector<Drift>;

/// SiLU and Mish dip below zero.
constexpr bool only_rises(Activation function) { return function != Activation::silu && function != Activation::mish; }

/// The way in which a feature moves to raise the prediction, if it is monotone.
Drift drift_of(const Feature& feature);

/// The drifts of a node when the graph's features have these, with the parameters as they stand. A missing feature
/// stays missing. Whatever cannot be proved may move both ways.
Drifts drifts_of(const Graph& graph, NodeId node, std::span<const Drift> features);

/// The same when every monotone feature moves to raise the prediction.
Drifts drifts_of(const Graph& graph, NodeId node, const Schema& schema);

}  // namespace adanet
