#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "adanet/base/matrix.h"

namespace adanet::trees {

using Sum = std::int32_t;
using Sums = std::vector<Sum, CacheAligned<Sum>>;

/// A cell describes a row or a set of rows: a gradient for each output, a Hessian for each, the number of rows, and
/// zeros up to a width that suits vector instructions. Each position is a channel.
struct CellLayout {
  std::size_t outputs = 1;

  std::size_t count_channel() const { return 2 * outputs; }
  std::size_t channels() const { return 2 * outputs + 1; }
  std::size_t width() const { return channels() <= 8 ? (channels() + 3) / 4 * 4 : (channels() + 15) / 16 * 16; }
};

/// Sums that may be read, but not used, past the end of a buffer of cells: one of the widest vectors.
inline constexpr std::size_t overread = 16;

/// Each training row's derivatives in fixed point. Integer sums are exact in any order, so a histogram got by
/// subtraction is as good as one built from rows, and no result depends on how work was divided.
class RowCells {
 public:
  RowCells(std::size_t rows, CellLayout layout)
      : rows_(rows), layout_(layout), cells_(rows * layout.width() + overread) {}

  /// Scales the derivatives so that no sum over rows can overflow, and rounds them.
  void assign(ConstView gradients, ConstView hessians);

  std::size_t rows() const { return rows_; }
  CellLayout layout() const { return layout_; }
  const Sum* data() const { return cells_.data(); }
  /// What the derivatives were multiplied by.
  float gradient_scale() const { return gradient_scale_; }
  float hessian_scale() const { return hessian_scale_; }

  /// Writes the cell that describes these rows together.
  void sum(std::span<const Row> rows, Sum* total) const;
  /// Whether the rows' cells are all the same, so that no split of them can gain anything.
  bool are_alike(std::span<const Row> rows) const;

 private:
  std::size_t rows_;
  CellLayout layout_;
  Sums cells_;
  float gradient_scale_ = 1;
  float hessian_scale_ = 1;
};

}  // namespace adanet::trees
