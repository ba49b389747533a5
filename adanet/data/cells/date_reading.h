#pragma once

// A date or a time of day, as a column that is known to hold them reads it.

#include <optional>
#include <string>
#include <string_view>

#include "adanet/data/schema.h"

namespace adanet {

/// Days since 1970, NaN for a missing value, and nothing for a cell that is no date in this style. Under `infer` that
/// includes one which could be read both ways, unless it has dots: then the day is first.
std::optional<double> read_date(std::string_view cell, DateStyle style, const Notation& notation = {});
/// Why `read_date` gave nothing, to follow the column's name.
std::string date_fault(std::string_view cell, DateStyle style);

/// Seconds since midnight, NaN for a missing value, and nothing for any other cell.
std::optional<double> read_clock(std::string_view cell, const Notation& notation);
/// Why `read_clock` gave nothing, to follow the column's name.
std::string clock_fault(std::string_view cell);

}  // namespace adanet
