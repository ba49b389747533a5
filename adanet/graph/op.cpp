#include "adanet/graph/op.h"

namespace adanet {

Work Op::work_per_row(std::span<const Shape> inputs) const {
  const Shape output = output_shape(inputs);
  std::size_t values = output.batched ? output.size() : 0;
  for (const Shape& input : inputs) values += input.batched ? input.size() : 0;
  return values * cost::move;
}

Work Op::work_for_one_row(std::span<const Shape> inputs) const {
  Work work = work_per_row(inputs);
  for (const Shape& input : inputs) work += (input.batched ? 0 : input.size()) * sizeof(float) * cost::byte;
  return work;
}

std::string Op::lower(OnnxWriter& /*onnx*/, std::span<const Operand> /*inputs*/) const {
  throw GraphError("the op '" + std::string(type()) + "' has no ONNX form");
}

}  // namespace adanet
