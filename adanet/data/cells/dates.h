#pragma once

#include <optional>
#include <string_view>

#include "adanet/data/schema.h"

namespace adanet {

/// Seconds since 1970, in UTC if the text has a zone, for each way to read a date. They are equal unless it starts
/// with two small numbers.
struct DateReadings {
  std::optional<double> day_first;
  std::optional<double> month_first;
  /// Whether it is like 01.02.2024.
  bool is_dotted = false;
  Zones zone = Zones::none;

  bool is_date() const { return day_first || month_first; }
};

/// Reads 2024-03-31, 2024/3/31, 20240331, 2024-03, 03/2024, Mar-24, 31/03/2024, 3-31-24, 31.03.2024, 31 March 2024,
/// 31-Mar-24 and Sun, Mar 31st, 2024. A time of day may follow, and then a zone, or both may stand before the year, as
/// in Sun Mar 31 14:05:09 UTC 2024. Years of two digits are among the hundred up to `last_short_year`, or 2068.
DateReadings parse_date(std::string_view text, std::optional<int> last_short_year = {});

/// Such as Mar-23 or 23-Mar, whose number may be a day or a year.
bool is_partial_date(std::string_view text);

/// Seconds since midnight for 14:05, 14:05:09.5, 14.05.09 or 2:05 PM.
std::optional<double> parse_clock(std::string_view text);

/// One part of a date that is given as days since 1970. NaN stays NaN.
double date_part(double days, Part part);

}  // namespace adanet
