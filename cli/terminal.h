#pragma once

// Names and messages come from files that others wrote, and a terminal obeys the control characters in them.

#include <iosfwd>
#include <string_view>

namespace adanet::cli {

/// From now on, all that goes to std::cout and std::cerr is made printable, but for its line ends.
void escape_standard_streams();

/// Standard output for data, such as predictions, which is escaped only if a terminal gets it.
std::ostream& data_output();

/// Draws over the last line of the terminal that standard error is. An empty line clears it.
void redraw_line(std::string_view line);

}  // namespace adanet::cli
