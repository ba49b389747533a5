#pragma once

#include <cstdint>
#include <vector>

#include "adanet/base/matrix.h"

#pragma GCC visibility push(default)
namespace adanet {

/// Rows encoded by a schema.
struct Dataset {
  /// One column per feature of the schema.
  Matrix features;
  Matrix labels;
  /// Empty when every row weighs 1.
  std::vector<float> weights;
  /// Rows with the same number belong together and must not inform each other's statistics. Usually empty.
  std::vector<std::uint32_t> groups;
  /// Whether the groups are only the sets of copied rows, and none of the user's.
  bool groups_are_copies = false;
  /// Each row's rank in time, equal for equal times. A row may be informed only by earlier ones. Usually empty.
  std::vector<std::uint32_t> times;

  std::size_t rows() const { return features.rows(); }
};

/// The labels and weights of some rows, in the order given.
struct Labels {
  Matrix values;
  std::vector<float> weights;
};

Labels gather_labels(const Dataset& data, std::span<const Row> rows);

}  // namespace adanet
#pragma GCC visibility pop
