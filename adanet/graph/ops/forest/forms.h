#pragma once

// The forms that the forest op turns its tables into: for predicting, for the model file and for ONNX.

#include <optional>

#include "adanet/graph/op.h"
#include "adanet/graph/ops/forest.h"
#include "adanet/kernels/tree_lanes.h"

namespace adanet::forest_forms {

/// Throws a GraphError unless the tables are whole trees. The other forms rely on that.
kernels::PackedTrees pack(const ForestTables& tables);

/// Whether the trees and the columns that they read are few enough. Too many thresholds can still rule them out.
bool is_small_enough_for_lanes(const kernels::PackedTrees& packed, std::size_t outputs);
std::optional<kernels::TreeLanes> put_in_lanes(const kernels::PackedTrees& packed, std::size_t outputs);

/// What the trees take for each row of a large batch, and for a row alone.
Work work_per_row(const kernels::PackedTrees& packed, std::size_t outputs);
Work work_for_one_row(const kernels::PackedTrees& packed, std::size_t outputs);

/// Lists of small numbers, which compress well.
Attributes to_attributes(const ForestTables& tables);
/// The same trees, though shared leaves may have moved.
ForestTables from_attributes(const Attributes& attributes);

std::string lower(const ForestTables& tables, OnnxWriter& onnx, const std::string& input);

}  // namespace adanet::forest_forms
