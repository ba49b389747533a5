#pragma once

#include <cstddef>
#include <string>
#include <vector>

#pragma GCC visibility push(default)
namespace adanet {

/// A value's dimensions. Only the batch is left open; when there is one, it comes before `dimensions`.
struct Shape {
  std::vector<std::size_t> dimensions;
  bool batched = false;

  /// `width` values for each row of the batch.
  static Shape rows_of(std::size_t width) { return {{width}, true}; }

  /// Values for each row of the batch, or in all if there is no batch.
  std::size_t size() const;
  /// "[N, 64]".
  std::string to_string() const;

  bool operator==(const Shape&) const = default;
};

}  // namespace adanet
#pragma GCC visibility pop
