#pragma once

#include "adanet/base/matrix.h"
#include "adanet/data/table/table.h"
#include "adanet/data/target_request.h"

namespace adanet {

/// A column for each target. Every row must have its labels, and a class that training lacked is an error.
Matrix encode_labels(const Table& table, std::span<const Target> targets);

/// Settles how the schema's column of weights is read, if it has one.
void fit_weights(const Table& table, Schema& schema);

/// Empty if the schema has no column of weights.
std::vector<float> read_weights(const Table& table, const Schema& schema);

/// Drops a training table's rows that lack a label or weigh nothing, with a notice. Throws an InputError if that leaves
/// none.
void drop_unusable_rows(Table& table, std::span<const TargetRequest> targets, const std::string& weight_column,
                        Notices& notices);
/// The same for a table that is read by a schema, whose classes settle what is a label.
void drop_unusable_rows(Table& table, const Schema& schema, Notices& notices);

}  // namespace adanet
