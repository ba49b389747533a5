#pragma once

#include "adanet/graph/layers.h"
#include "subnetworks/monotone/drift.h"

namespace adanet {

/// The layers of a dense network that obeys a schema's monotone columns. Without any, they are the plain layers.
///
/// Each hidden unit rises with those columns, falls with them, or is free and does not read them. That fixes the sign
/// of every weight from a unit that moves. A falling unit under a negative weight is concave where a rising one is
/// convex, so the network can bend both ways. It has the ops of a plain one, and is served as fast.
class OrderedLayers {
 public:
  /// The schema must outlive it.
  explicit OrderedLayers(const Schema& schema) : schema_(schema) {}

  /// `interpolated_embedding` of these features, with a table that is learned at `path`.
  Value embed(Value features, const std::vector<std::int32_t>& columns, const std::vector<std::vector<float>>& knots,
              std::size_t width, const std::string& path, Learning learning) const;
  /// `x` times a learned factor for each of its numbers.
  Value scale(Value x, const std::string& path) const;
  /// ReLU takes the place of an activation that would break the order.
  Value hidden(Value x, std::size_t width, const std::string& path, const DenseOptions& options,
               Activation activation) const;
  Value logits(Value x, std::size_t width, const DenseOptions& options) const;

 private:
  Drifts drifts(Value x) const { return drifts_of(x.graph(), x.id(), schema_); }

  const Schema& schema_;
};

}  // namespace adanet
