#pragma once

#include <span>

#include "adanet/data/table/table.h"

namespace adanet {

/// The column as text, if its `values` are codes and so are better learnt as categories. Codes are digits that recur,
/// and that are named as codes, would merge as float32 numbers, or have leading zeros that are no mere padding.
std::optional<Column> as_codes(const Table& table, const Column& column, std::span<const double> values);

}  // namespace adanet
