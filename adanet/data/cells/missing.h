#pragma once

// The words that stand for a missing value.

#include <limits>
#include <string_view>

#include "adanet/data/schema.h"

namespace adanet {

inline constexpr double missing_value = std::numeric_limits<double>::quiet_NaN();

/// Empty, a word such as NA in any case, or a spreadsheet's error.
bool is_missing_word(std::string_view cell);

/// Such as "unknown" or "not stated". It is missing among numbers and dates, but is often a category or a class.
bool says_no_value(std::string_view cell);

/// Whether text that is no number or date is missing in a column that training found to hold them.
inline bool is_word_for_missing(std::string_view cell, const Notation& notation) {
  return notation.words_are_missing || says_no_value(cell);
}

}  // namespace adanet
