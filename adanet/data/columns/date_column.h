#pragma once

// Columns of dates and times. Each must be spelt, or have a type of time.

#include <span>

#include "adanet/data/table/table.h"

namespace adanet {

/// What the spec says, or else what the column's cells show, or else the table's other columns.
DateStyle date_style_of(const Table& table, const Column& column);

/// Unset, unless the column has two-digit years from 40 to 68. Then it keeps those years in one run, near 2000.
std::optional<int> last_short_year_of(const Column& column);

/// Whether the cells are like Mar-23, and their numbers may well be days.
bool may_lack_years(const Column& column);

Zones zones_of(const Column& column);
/// A notice if a later file's times may be on another clock than the training file's, which had the `trained` zones.
std::optional<std::string> zone_notice(const Table& table, const Column& column, Zones trained);

/// Each row's days since 1970, with NaN for missing values. Any other cell is an error with its line.
std::vector<double> read_days(const Table& table, const Column& column, DateStyle style, const Notation& notation = {});
/// A notice if years of two digits put some of the `days` so far ahead that the century before is likelier.
std::optional<std::string> century_notice(const Column& column, std::span<const double> days);

/// Whether cells that could be times of day are durations: one is no such time, as 40:41 is not, or the only ones with
/// three parts are an hour or two, as among the lengths of songs.
bool shows_durations(const Column& column);
/// Each row's seconds since midnight, read as `read_days` reads dates.
std::vector<double> read_clocks(const Table& table, const Column& column, const Notation& notation);

}  // namespace adanet
