#pragma once

#include <filesystem>

#include "adanet/data/table/table_source.h"

namespace adanet {

/// `plan`, for reading a run's training table again: just the run's sample if it had one, and refusing what does not
/// fit in memory. `run` may be a model file, which has none.
ReadingPlan as_the_run_read(const std::filesystem::path& run, ReadingPlan plan);

}  // namespace adanet
