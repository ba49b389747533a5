#pragma once

#include "adanet/data/table/table_source.h"

namespace adanet {

/// Gives a part its own packed copy of the numbers that may be deferred. Returns about what it then takes.
std::size_t pack_part(Table& part, const ReadingPlan& plan);

struct JoinedParts {
  Table table;
  /// Columns that one part kept as numbers and another could not. If there are any, the table is not whole.
  std::set<std::string> columns_to_reread;
};

/// Packed parts, one under the other, as if they had been read together. Their columns match by name.
JoinedParts join_parts(std::vector<Table> parts, const ReadingPlan& plan);

}  // namespace adanet
