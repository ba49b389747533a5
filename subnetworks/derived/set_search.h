#pragma once

#include "adanet/graph/ops/features/combinations.h"
#include "subnetworks/builder.h"

namespace adanet::derived {

using Columns = std::vector<GridColumn>;

/// Up to `count` sets of columns such that rows which agree in a set have alike residuals. Each shows that beyond what
/// those before it do. A number takes part by its exact value or by the cells of a grid, so rows may agree by being
/// neighbours.
std::vector<Columns> search_sets(const BuildContext& context, std::size_t count);

}  // namespace adanet::derived
