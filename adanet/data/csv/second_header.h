#pragma once

#include "adanet/data/csv/row_pattern.h"

namespace adanet {

/// How many of the records under a header go on with it, as units, types or a survey's questions do. Rows to be
/// predicted `may_be_new` in every cell, so among them it takes more to tell.
std::size_t count_second_headers(std::span<const Sample::Record> rows, const RowPattern& pattern, bool may_be_new);

}  // namespace adanet
