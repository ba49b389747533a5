#pragma once

#include "adanet/data/table/table_source.h"
#include "estimator/spec/spec.h"

namespace adanet {

/// What to read from the training file. Throws an InputError if the spec gives a column two roles.
ReadingPlan training_plan(const Spec& spec, std::span<const TargetRequest> targets);

/// Fits everything that turns cells into features and labels. Every row must have its labels.
Schema infer_schema(const Table& table, const Spec& spec, std::span<const TargetRequest> targets,
                    const Deadline& deadline, Notices& notices);

}  // namespace adanet
