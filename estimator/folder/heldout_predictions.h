#pragma once

#include <filesystem>
#include "subnetworks/problem.h"

namespace adanet {

/// With more classes, a probability for each would make the file hundreds of times the size of the table.
inline constexpr std::size_t most_heldout_probabilities = 100;

/// A CSV row for each validated row, in the table's order: its line, fold and labels, and the predictions of `logits`.
void write_heldout_predictions(const std::filesystem::path& path, const Problem& problem,
                               std::span<const std::size_t> lines, ConstView logits);

}  // namespace adanet
