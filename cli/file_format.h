#pragma once

#include <span>

#include "adanet/data/file_format.h"

namespace adanet::cli {

/// How a table is written, from `--set data.KEY=VALUE` flags.
FileFormat format_from(std::span<const std::string> assignments);

}  // namespace adanet::cli
