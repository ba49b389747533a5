#pragma once

// For heads and metrics that work on some of the columns of a batch.

#include "adanet/graph/graph.h"
#include "heads/metric.h"

namespace adanet {

/// The size of the buffers in which a loss works on the stack. No head may have more logits or labels.
inline constexpr std::size_t block_values = 2048;

struct ColumnRange {
  std::size_t first = 0;
  std::size_t count = 0;

  std::size_t end() const { return first + count; }
};

Matrix columns_of(ConstView whole, ColumnRange range);
Value columns_of(Value whole, ColumnRange range);

/// Where one head's or one target's values are in a batch.
struct BatchColumns {
  ColumnRange logits;
  ColumnRange labels;
  ColumnRange predictions;
};

/// A metric that sees only these columns, and whose scores' names end in `suffix`.
std::unique_ptr<Metric> on_columns(std::unique_ptr<Metric> metric, const BatchColumns& columns, std::string suffix);

}  // namespace adanet
