#pragma once

// Columns of dates and times. Each must have been read as text.

#include "adanet/data/table.h"

namespace adanet {

/// What the spec says, or else what the column's cells show, or else the table's other columns. `infer` if none does.
DateOrder date_order_of(const Table& table, const Column& column);

/// Days since 1970, NaN for a gap word, and nothing for a cell that is no date in this order. Under `infer` that
/// includes one which could be read both ways.
std::optional<double> read_date(std::string_view cell, DateOrder order);
/// Why `read_date` gave nothing, to follow the column's name.
std::string date_fault(std::string_view cell, DateOrder order);

/// Each row's days since 1970, with NaN for gaps. Any other cell is an error with its line.
std::vector<double> read_days(const Table& table, const Column& column, DateOrder order);
/// The same for seconds since midnight.
std::vector<double> read_clocks(const Table& table, const Column& column);

}  // namespace adanet
