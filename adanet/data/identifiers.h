#pragma once

// Columns that tell rows apart and say nothing about them. What a model learned from one would not hold for new rows.

#include "adanet/data/table.h"

namespace adanet {

/// Whole numbers that count the rows, or that are all different under a name such as `id`, or that are a data frame's
/// unnamed index.
bool is_numeric_identifier(const Table& table, const Column& column, std::span<const double> values);

/// Text that is different in nearly every row.
bool is_text_identifier(const Column& column);

}  // namespace adanet
