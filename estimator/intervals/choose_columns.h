#pragma once

#include <cstdint>
#include <vector>

#include "adanet/base/matrix.h"
#include "adanet/data/schema.h"

namespace adanet::conformal {

/// Up to `most` of the features, in order: those that alone tell most about `sizes`, which has a row for each of
/// `rows`. A category with very many levels is never chosen.
std::vector<std::int32_t> choose_columns(const Schema& schema, ConstView features, std::span<const Row> rows,
                                         ConstView sizes, std::size_t most);

}  // namespace adanet::conformal
