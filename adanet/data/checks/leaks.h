#pragma once

#include "adanet/data/dataset.h"
#include "adanet/data/file_format.h"

namespace adanet {

/// A warning for each column that alone gives a target away, as one filled in after the fact would.
Notices find_leaks(const Schema& schema, const Dataset& data);

}  // namespace adanet
