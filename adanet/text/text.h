#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace adanet {

std::string_view trim(std::string_view text);

/// The number that the whole text spells, if it spells one. `inf` and `nan` count.
std::optional<double> parse_number(std::string_view text);

/// Text that is safe to show on a terminal: control characters are written as escapes.
std::string printable(std::string_view text);

/// A name or cell for a message: printable, in quotes, and shortened if long.
std::string in_quotes(std::string_view text);

/// "1 row", "2 rows".
std::string counted(std::size_t count, std::string_view noun);

/// What to tell someone who wrote an unknown name: the nearest of `known`, or else `lead` and a list of them.
std::string suggest(std::string_view unknown, std::span<const std::string> known,
                    std::string_view lead = "choose from");

}  // namespace adanet
