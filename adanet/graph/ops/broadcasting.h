#pragma once

// NumPy's rules for axes and broadcasting, with the batch as axis 0.

#include <optional>

#include "adanet/graph/ops/common.h"

namespace adanet {

/// The number of axes, the batch included.
inline std::size_t rank_of(const Shape& shape) { return shape.dimensions.size() + (shape.batched ? 1 : 0); }
/// The position in `dimensions` of an axis, or −1 for the batch. Throws a GraphError if there is no such axis.
std::ptrdiff_t dimension_of(const Shape& shape, std::int64_t axis);
/// The same for an axis that cannot be the batch.
std::size_t fixed_dimension_of(const Shape& shape, std::int64_t axis);

/// A value as three axes: all before one of its own, that one, and all after it.
struct AroundAxis {
  /// `rows` is the size of the batch, and is passed over if the shape has none.
  AroundAxis(const Shape& shape, std::int64_t axis, std::size_t rows);

  std::size_t before = 1;
  std::size_t size = 1;
  std::size_t after = 1;
};

/// What the shapes broadcast to. Nothing if they do not, or if the batch would not come first.
std::optional<Shape> common_shape(std::span<const Shape> shapes);
/// `x` repeated up to a shape that it broadcasts to. `batch` is any value that has the batch, if that shape does.
Value broadcast(Value x, const Shape& shape, Value batch);

}  // namespace adanet
