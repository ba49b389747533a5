#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "adanet/data/schema.h"

namespace adanet {

/// Some rows of a file's numbers, of any rank and in the type that it stored. The first dimension counts the rows.
struct Array {
  enum class Kind : std::uint8_t { signed_integer, unsigned_integer, real };

  Kind kind = Kind::unsigned_integer;
  /// 1, 2, 4 or 8, and at least 4 for reals.
  std::size_t value_bytes = 1;
  std::vector<std::size_t> shape;
  /// In this machine's byte order, with the last dimension changing fastest.
  std::string bytes;
  /// How many of the file's rows come before these.
  std::size_t first_row = 0;

  std::size_t rows() const { return shape.front(); }
  std::size_t row_size() const;
  /// For three or four dimensions.
  std::optional<ImageShape> image() const;

  /// `row` is a position in the file. What is not finite becomes NaN.
  void read_row(std::size_t row, std::span<float> values) const;
  void read_row(std::size_t row, std::span<double> values) const;

  /// For up to four dimensions. Dimension i becomes what dimension `order[i]` was.
  void transpose(std::span<const std::size_t> order);
};

/// Whether an array of this shape holds images whose channels come before their height.
inline bool has_channels_first(std::span<const std::size_t> shape) {
  constexpr std::size_t most_colours = 4;
  return shape.size() == 4 && shape[1] <= most_colours && shape[2] > most_colours && shape[3] > most_colours;
}

}  // namespace adanet
