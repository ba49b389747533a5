#pragma once

// Text that people write among and under a table's rows.

#include "adanet/data/csv/row_pattern.h"

namespace adanet {

/// A quick test of how a line starts, which every comment passes.
bool may_start_comment(std::string_view text, const RowPattern& pattern);

/// Whether it starts with a `#` that is no part of a cell, or is a line drawn across the table.
bool is_comment(const Sample::Record& record, const RowPattern& pattern);

/// How many of a file's last records are notes under the table. A row that is cut short or has missing values is none.
std::size_t count_footnotes(std::span<const Sample::Record> records, const RowPattern& pattern);

}  // namespace adanet
