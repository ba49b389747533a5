#pragma once

// The forms that the forest op turns its tables into: for predicting, for the model file and for ONNX.

#include "adanet/graph/op.h"
#include "adanet/graph/ops/forest.h"
#include "adanet/kernels/trees.h"

namespace adanet::forest_forms {

/// Throws a GraphError unless the tables are whole trees. The other forms rely on that.
kernels::PackedTrees pack(const ForestTables& tables);

/// Lists of small numbers, which compress well.
Attributes to_attributes(const ForestTables& tables);
/// The same trees, though shared leaves may have moved.
ForestTables from_attributes(const Attributes& attributes);

std::string lower(const ForestTables& tables, OnnxWriter& onnx, const std::string& input);

}  // namespace adanet::forest_forms
