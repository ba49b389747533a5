#pragma once

#include "adanet/data/table/table_writer.h"
#include "subnetworks/problem.h"

namespace adanet {

/// About how long the function below takes.
double seconds_to_write_heldout(const Problem& problem);

/// A row for each validated row, in the table's order: its line, fold and labels, and the predictions of `logits`.
void write_heldout_predictions(const Problem& problem, std::span<const std::size_t> lines, ConstView logits,
                               TableWriter& table);

}  // namespace adanet
