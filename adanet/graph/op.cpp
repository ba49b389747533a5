#include "adanet/graph/op.h"

#include "adanet/graph/cost.h"

namespace adanet {

double Op::nanoseconds_per_row(std::span<const Shape> inputs) const {
  const Shape output = output_shape(inputs);
  std::size_t values = output.batched ? output.size() : 0;
  for (const Shape& input : inputs) values += input.batched ? input.size() : 0;
  return cost::of(values, cost::move);
}

std::string Op::lower(OnnxWriter& /*onnx*/, std::span<const Operand> /*inputs*/) const {
  throw GraphError("the op '" + std::string(type()) + "' has no ONNX form");
}

}  // namespace adanet
