#pragma once

#include <optional>
#include <string_view>

namespace adanet {

/// Seconds since 1970 for "2024-03-31", optionally followed by " 14:05" or "T14:05:09.5", and by "Z" or "+02:00".
std::optional<double> parse_iso_time(std::string_view text);

}  // namespace adanet
