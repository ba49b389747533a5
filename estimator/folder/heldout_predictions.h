#pragma once

#include <filesystem>
#include "subnetworks/problem.h"

namespace adanet {

/// About how long the function below takes.
double seconds_to_write_heldout(const Problem& problem);

/// A CSV row for each validated row, in the table's order: its line, fold and labels, and the predictions of `logits`.
void write_heldout_predictions(const std::filesystem::path& path, const Problem& problem,
                               std::span<const std::size_t> lines, ConstView logits);

}  // namespace adanet
