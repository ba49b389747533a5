#include "adanet/graph/timing/estimate.h"

#include <algorithm>
#include <cmath>

#include "adanet/graph/op.h"

namespace adanet {
namespace {

/// A small model stays in a core's own cache from one row to the next. A large one comes from further off.
Work waiting_for(double bytes) {
  constexpr double nanoseconds_for_a_cached_byte = 0.002;
  constexpr double nanoseconds_for_another = 0.018;
  constexpr double always_cached = 400'000;
  constexpr double never_cached = 1'000'000;
  const double missed = std::clamp((bytes - always_cached) / (never_cached - always_cached), 0.0, 1.0);
  return {.one_by_one = bytes * std::lerp(nanoseconds_for_a_cached_byte, nanoseconds_for_another, missed)};
}

}  // namespace

Microseconds estimate_time(const Graph& graph, std::span<const NodeId> outputs, Pace pace) {
  Work in_batch;
  Work alone;
  for (const NodeId id : graph.needed_for(outputs)) {
    const Node& node = graph.node(id);
    if (!node.op || !node.shape.batched) continue;
    const std::vector<Shape> shapes = graph.input_shapes(id);
    in_batch += node.op->work_per_row(shapes);
    alone += node.op->work_for_one_row(shapes) + cost::op;
  }
  return {pace.microseconds(in_batch), pace.microseconds(alone + waiting_for(alone.bytes))};
}

}  // namespace adanet
