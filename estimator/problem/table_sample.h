#pragma once

#include "adanet/data/dataset.h"
#include "adanet/data/table/table_source.h"
#include "estimator/problem/run_basis.h"
#include "estimator/spec/spec.h"

namespace adanet {

/// Chooses about `wanted` of a training table's rows, in a pass over just its target, groups and times. `plan` is the
/// one for reading all of it.
RunBasis::Sample sample_table(const TableSource& source, const ReadingPlan& plan, const Spec& spec, std::size_t wanted);

/// Multiplies the weights of the rows on `lines`, which are among the sample's, by those that the sample gives them.
void weigh_sample(const RunBasis::Sample& sample, std::span<const std::size_t> lines, Dataset& rows);

}  // namespace adanet
