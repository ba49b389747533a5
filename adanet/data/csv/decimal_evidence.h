#pragma once

#include <span>
#include <string_view>

#include "adanet/data/file_format.h"

namespace adanet {

/// What a column's cells show about its decimal separator.
struct DecimalEvidence {
  /// Cells that can be read in only one way.
  std::size_t points = 0;
  std::size_t commas = 0;
  std::size_t words = 0;
  /// Numbers, with or without a separator, and those of them that have a unit other than a sign.
  std::size_t amounts = 0;
  std::size_t with_units = 0;
  /// Cells like 1.234 and 1,234.
  bool doubtful_points = false;
  bool doubtful_commas = false;
  /// Whole numbers in the hundreds, beside which those are likely thousands.
  bool hundreds = false;

  void observe(std::string_view cell);
  /// `infer` if they show nothing.
  Decimal verdict() const;
};

/// The separator that all of a file's numeric columns agree on, or `infer`.
Decimal common_decimal(std::span<const DecimalEvidence> columns);

}  // namespace adanet
