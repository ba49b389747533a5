#pragma once

#include <cstdint>
#include <vector>

#include "adanet/base/matrix.h"
#include "adanet/data/dataset.h"

namespace adanet {

// A model that has trained on one copy of a row recalls the label of the next, and that is no measure of how it does
// on new rows. Equal rows are copies unless they are what new rows will be too: when the features have so few values
// that chance explains it, or when equal features often come with other labels, and so are repeated observations.

/// For each row, the first of its copies, or else itself. Empty if no row has a copy.
std::vector<Row> first_copies(const Dataset& data);

/// `groups`, which may be empty, with those joined that hold copies of one row.
std::vector<std::uint32_t> join_copies(std::vector<std::uint32_t> groups, std::span<const Row> first_copies);

/// How many of the `new_rows` are copies of rows in `known`, labels included.
std::size_t count_copies(const Dataset& known, const Dataset& new_rows);

}  // namespace adanet
