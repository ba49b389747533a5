#pragma once

#include <vector>

#include "adanet/base/matrix.h"

namespace adanet {

/// At most `most` of the positions below `count`, at random but always the same, ascending.
std::vector<Row> sample_positions(std::size_t count, std::size_t most);

}  // namespace adanet
