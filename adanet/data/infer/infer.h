#pragma once

#include <optional>

#include "adanet/data/table/table.h"
#include "adanet/data/target_request.h"

namespace adanet {

/// The features of a column that is not deferred. There are none, and a notice, if no model could learn from it.
/// Without `kind`, its type or its cells decide, and an identifier is left out.
std::vector<Feature> infer_features(const Table& table, const Column& column, std::optional<ColumnKind> kind,
                                    Notices& notices);

/// The one that was asked for, if any. Otherwise two distinct values are binary. Text, codes, or at most 20 whole
/// numbers that each recur, is multiclass. Other numbers and amounts are regression.
Task task_for(const Table& table, const TargetRequest& request);

/// Every row must have a label.
Target infer_target(const Table& table, const TargetRequest& request, Notices& notices);

}  // namespace adanet
