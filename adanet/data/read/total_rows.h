#pragma once

#include "adanet/base/clock.h"
#include "adanet/data/csv/total_label.h"
#include "adanet/data/table/table.h"

namespace adanet {

/// The lines of the rows that hold the sums or means of other rows: of the whole table, or of the group above or
/// below. Those that have no label are found only at the table's ends.
std::set<std::size_t> find_total_rows(const Table& table, std::span<const TotalLabel> labels, const Deadline& deadline);

/// A sample cannot be added up, so there they are known by a word such as Total beside numbers of unusual size.
std::set<std::size_t> find_total_rows_in_sample(const Table& sample, std::span<const TotalLabel> labels);

}  // namespace adanet
