#pragma once

// Numbers with what people write round them: a unit, a currency, a bound. Durations are amounts of time.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "adanet/data/cells/numbers.h"

namespace adanet {

/// What one cell says, before its column gives that a meaning.
struct Amount {
  enum class Form : std::uint8_t {
    /// Such as 12.4, $5 or 3 rooms.
    apart,
    /// With letters straight after the digits, as in 12kg. Codes such as 12B look the same.
    joined,
    /// Such as <5 or 10+.
    bound,
    /// Such as 1h 30m, 1:30:00 or PT90M, in seconds.
    duration,
    /// Such as 1:30, in seconds if it starts with minutes. It may start with hours.
    one_colon,
  };

  double number = 0;
  /// Empty for a bare number.
  std::string symbol;
  Form form = Form::apart;

  bool operator==(const Amount&) const = default;
};

/// Reads what `parse_formatted` does, and 12.4 kg, CHF 1'490.72, $1.2M, 5 ft 11 in, <5 and durations.
std::optional<Amount> parse_amount(std::string_view cell, Decimal decimal);

/// With either decimal separator, and a point if both will do.
std::optional<Amount> parse_amount(std::string_view cell);

/// Whether it is one amount with a decimal point and another with a decimal comma, as 1.234 and 1,234 kg are.
bool is_doubtful(std::string_view cell);

}  // namespace adanet
