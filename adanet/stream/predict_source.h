#pragma once

#include "adanet/data/table/table_source.h"
#include "adanet/predict/predictor.h"

namespace adanet {

/// How many threads are worth starting to predict this many rows. Unset `most`: the cores that this process may use.
std::size_t threads_to_predict(std::size_t rows, std::optional<std::size_t> most = {});

}  // namespace adanet
