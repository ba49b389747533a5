#pragma once

#include "adanet/data/dataset.h"

namespace adanet {

/// A copy of these rows, in the order given.
Dataset subset(const Dataset& data, std::span<const Row> rows);

Dataset subset_without_features(const Dataset& data, std::span<const Row> rows);

}  // namespace adanet
