#pragma once

#include "adanet/data/table.h"

namespace adanet {

/// A warning if the last row holds the sum of the others in some column, whatever it is called.
std::optional<std::string> find_total_row(const Table& table);

}  // namespace adanet
