#pragma once

#include <algorithm>
#include "adanet/base/matrix.h"

namespace adanet {

/// Fills `part` from the columns of `whole` that start at `first`.
inline void read_columns(ConstView whole, std::size_t first, View part) {
  for (std::size_t row = 0; row < part.rows && !part.empty(); ++row) {
    std::copy_n(&whole(row, first), part.columns, &part(row, 0));
  }
}

/// The reverse.
inline void write_columns(ConstView part, View whole, std::size_t first) {
  for (std::size_t row = 0; row < part.rows; ++row) std::ranges::copy(part.row(row), &whole(row, first));
}

}  // namespace adanet
