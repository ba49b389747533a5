#pragma once

// What an amount is worth in a column of a given notation.

#include "adanet/data/cells/amounts.h"
#include "adanet/data/schema.h"

namespace adanet {

/// Whether a number that has no symbol is a fraction among percentages.
inline bool is_bare_fraction(double number, const Notation& notation) {
  return number < notation.fractions_below && -number < notation.fractions_below;
}

/// The amount in the notation's unit. Nothing if it cannot be converted.
std::optional<double> value_in(const Notation& notation, const Amount& amount);

/// Whether the amount is surely in a unit, as opposed to being a slip or a code such as 12B.
bool has_sure_unit(const Amount& amount);

/// A value of one column, as one of another that may be in a different unit. Plain numbers are taken to be in the
/// other's.
std::optional<double> value_in(const Notation& notation, double value, const Notation& own);

}  // namespace adanet
