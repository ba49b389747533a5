#pragma once

// The ops that models are composed of. Each function checks shapes at once and throws a GraphError that names them.

#include <cstdint>
#include <vector>

#include "adanet/base/layer_kinds.h"
#include "adanet/graph/graph.h"

#pragma GCC visibility push(default)
namespace adanet {

/// A parameter that is never trained.
Value constant(Graph& graph, const Shape& shape, std::span<const float> values);

// Element by element. One side may lack the batch, and may then also be a single number.
Value operator+(Value a, Value b);
Value operator-(Value a, Value b);
Value operator*(Value a, Value b);
Value operator/(Value a, Value b);
Value operator+(Value a, float b);
Value operator*(Value a, float b);

/// x · weights + bias, for weights of shape [inputs, outputs].
Value affine(Value x, Value weights, Value bias);

Value activate(Value x, Activation activation);
inline Value relu(Value x) { return activate(x, Activation::relu); }
inline Value sigmoid(Value x) { return activate(x, Activation::sigmoid); }
Value softmax(Value x);
/// No gradient flows through this or the next.
Value exponential(Value x);
Value logarithm(Value x);

/// Zeroes each value with probability `rate` while training, and scales up the rest. With `fades`, the rate falls
/// to zero over the second half of training.
Value dropout(Value x, double rate, bool fades = false);

/// The mean of all values in the batch: one number.
Value mean(Value x);
/// Σ weights[i] · terms[i], for terms of one shape.
Value weighted_sum(const std::vector<Value>& terms, std::vector<float> weights);
/// The same values for each row of `batch`.
Value for_each_row(Value values, Value batch);

/// Side by side.
Value concat(const std::vector<Value>& parts);
Value select_columns(Value x, std::vector<std::int32_t> columns);

/// (x − centre) · factor for each column, with 0 for a missing value. With `clip` above 0, z becomes z / √(1 + (z /
/// clip)²). No gradient flows through this or the next three.
Value standardize(Value x, std::vector<float> centres, std::vector<float> factors, double clip = 0);
/// Each column through straight lines between its points (knot, height), flat beyond the ends, with 0 for a missing
/// value. Both matrices have a row for each point, and knots do not fall.
Value piecewise_linear(Value x, ConstView knots, ConstView heights);
/// 1 for a missing value and 0 for a number.
Value is_missing(Value x);
/// For each column i, widths[i] indicators of the codes from first_codes[i] on. Other codes set none.
Value one_hot(Value codes, std::vector<std::int32_t> first_codes, std::vector<std::int32_t> widths);

/// For each column i, the row of `table` that its code picks from the next sizes[i] rows. Other codes pick the first.
Value embedding(Value codes, Value table, std::vector<std::int32_t> sizes);

/// For each column z, a few linear mixes of cos(2π(frequency · z + phase)) over several frequencies.
/// `frequencies` and `phases` are [columns, waves], and `mixes` is [columns, outputs, waves]. No gradient reaches x.
Value periodic_embedding(Value x, Value frequencies, Value phases, Value mixes);

}  // namespace adanet
#pragma GCC visibility pop
