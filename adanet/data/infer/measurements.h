#pragma once

#include <optional>
#include <span>
#include <vector>

#include "adanet/data/table/table.h"

namespace adanet {

/// For each of these of the table's columns, its feature if the table is long and a sample shows the column to be plain
/// measurements. Fractions are no codes or identifiers, so all that the other rows could add is whether any is missing,
/// which is looked up.
std::vector<std::optional<Feature>> infer_measurements(const Table& table, std::span<const Column* const> columns);

}  // namespace adanet
