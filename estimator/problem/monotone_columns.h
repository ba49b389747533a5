#pragma once

#include "adanet/data/table/table.h"
#include "estimator/spec/spec.h"

namespace adanet {

/// Marks the features that `data.monotone` names, and drops the parts of such a date that go round in cycles. Throws an
/// InputError for a column or a target that has no order.
void mark_monotone_columns(const Table& table, const Spec& spec, Schema& schema, Notices& notices);

}  // namespace adanet
