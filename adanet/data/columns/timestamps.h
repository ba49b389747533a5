#pragma once

#include "adanet/data/table/table.h"

namespace adanet {

/// From this many distinct cells, what inference asks of each one takes longer than reading them did.
inline constexpr std::size_t many_spellings = 20'000;

/// Makes a column of timestamps of one whose every cell is missing or a date like 2024-03-31, with or without a time.
/// Nothing about those is left to infer. Returns whether it did.
bool make_timestamps(Column& column, const Table& table);

}  // namespace adanet
