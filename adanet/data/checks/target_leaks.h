#pragma once

#include <set>

#include "adanet/data/table/table.h"

namespace adanet {

/// Takes the columns that copy a target out of the schema, unless they are `wanted` or all that it has. Those, and
/// others that alone give a target away, get a warning.
void leave_out_target_copies(const Table& table, const std::set<std::string>& wanted, Schema& schema, Notices& notices);

}  // namespace adanet
