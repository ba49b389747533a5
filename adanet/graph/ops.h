#pragma once

// The ops that models are composed of. Each function checks shapes at once and throws a GraphError that names them.
// Axes count as in NumPy: 0 is the batch, if the value has one, and −1 is the last.

#include <cstdint>
#include <optional>
#include <vector>

#include "adanet/base/layer_kinds.h"
#include "adanet/graph/graph.h"

#pragma GCC visibility push(default)
namespace adanet {

/// A parameter that is never trained.
Value constant(Graph& graph, const Shape& shape, std::span<const float> values);

/// A value, or a number that stands for a constant.
struct Term {
  Term(Value x) : value(x) {}
  Term(double x) : number(static_cast<float>(x)) {}

  Value value;
  std::optional<float> number;
};

// Element by element, with NumPy's broadcasting. The batch must come first in the result, so two values that have it
// need as many axes.
Value operator+(const Term& a, const Term& b);
Value operator-(const Term& a, const Term& b);
Value operator*(const Term& a, const Term& b);
Value operator/(const Term& a, const Term& b);
inline Value operator-(Value x) { return x * -1; }
Value power(const Term& base, const Term& exponent);
/// Of equal sides, the first takes the gradient.
Value minimum(const Term& a, const Term& b);
Value maximum(const Term& a, const Term& b);
/// 1 where it holds and 0 elsewhere. No gradient flows through a comparison.
Value greater(const Term& a, const Term& b);
Value greater_equal(const Term& a, const Term& b);
inline Value less(const Term& a, const Term& b) { return greater(b, a); }
inline Value less_equal(const Term& a, const Term& b) { return greater_equal(b, a); }
Value equal(const Term& a, const Term& b);
/// `chosen` where the condition is not zero, and `other` elsewhere.
Value where(Value condition, const Term& chosen, const Term& other);

/// The products of the matrices in the last two axes. The axes before them broadcast, and a side without a batch may be
/// a vector.
Value matmul(Value a, Value b);
/// x · weights + bias, for weights of shape [inputs, outputs]. The inputs are a whole row of x, or else its last axis.
Value affine(Value x, Value weights, Value bias);

Value activate(Value x, Activation activation);
inline Value relu(Value x) { return activate(x, Activation::relu); }
inline Value sigmoid(Value x) { return activate(x, Activation::sigmoid); }
Value softmax(Value x, int axis = -1);
Value exponential(Value x);
Value logarithm(Value x);
Value sqrt(Value x);
/// The same values, through which no gradient flows.
Value stop_gradient(Value x);
/// Standardises the values along the last axis among themselves, then scales and offsets each.
Value normalize_layer(Value x, Value scales, Value offsets);
/// Zeroes each value with probability `rate` while training, and scales up the rest. With `fades`, the rate falls
/// to zero over the second half of training.
Value dropout(Value x, double rate, bool fades = false);

/// The mean of all values in the batch: one number.
Value mean(Value x);
// Over one axis. With `keepdims` it stays, at size 1. Only a loss may reduce over the batch.
Value sum(Value x, int axis, bool keepdims = false);
Value mean(Value x, int axis, bool keepdims = false);
/// Of equal maxima, the first takes the gradient.
Value max(Value x, int axis, bool keepdims = false);
/// Σ weights[i] · terms[i], for terms of one shape.
Value weighted_sum(const std::vector<Value>& terms, std::vector<float> weights);
/// The same values for each row of `batch`.
Value for_each_row(Value values, Value batch);

/// The same values in the same order. The dimensions leave out the batch, which stays.
Value reshape(Value x, const std::vector<std::size_t>& dimensions);
/// Axis i of the result is axis `axes[i]` of x. The batch stays first.
Value transpose(Value x, const std::vector<int>& axes);
Value swapaxes(Value x, int first, int second);
/// `start:stop:step` along an axis other than the batch. Negative positions count from the end.
Value slice(Value x, int axis, std::int64_t start, std::int64_t stop, std::int64_t step = 1);
/// Joins values along an axis other than the batch.
Value concat(const std::vector<Value>& parts, int axis = -1);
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
/// With one size, all the columns share the table.
Value embedding(Value codes, Value table, std::vector<std::int32_t> sizes);

/// For each column z, a few linear mixes of cos(2π(frequency · z + phase)) over several frequencies.
/// `frequencies` and `phases` are [columns, waves], and `mixes` is [columns, outputs, waves]. No gradient reaches x.
Value periodic_embedding(Value x, Value frequencies, Value phases, Value mixes);

}  // namespace adanet
#pragma GCC visibility pop
