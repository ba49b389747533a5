#pragma once

#include "adanet/data/csv/dialect.h"

namespace adanet {

/// How many lines of a file's first block come before its table, whatever they hold. The table starts at the line
/// that has the expected names and rows of its width under it, or else where the lines settle on one width.
std::size_t count_preamble_lines(std::string_view text, bool is_all, const FileFormat& format,
                                 const ExpectedNames& expected);

}  // namespace adanet
