#pragma once

// Durations as clocks and programs write them. Each is an amount of seconds.

#include "adanet/data/cells/amounts.h"

namespace adanet {

/// Reads 40:41, 3:45.2, 26:03:04 and ISO 8601's P3DT4H5M, without a sign.
std::optional<Amount> parse_duration(std::string_view text);

/// Reads 3 days 04:05:06 and -1 day, 23:00:00, as Python and PostgreSQL write them. The minus is the days' alone.
std::optional<Amount> parse_days_and_time(std::string_view text);

}  // namespace adanet
