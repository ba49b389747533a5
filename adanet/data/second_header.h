#pragma once

#include "adanet/data/row_pattern.h"

namespace adanet {

/// How many of the records under a header go on with it, as units, types or a survey's questions do.
std::size_t count_second_headers(std::span<const Sample::Record> rows, const RowPattern& pattern);

}  // namespace adanet
