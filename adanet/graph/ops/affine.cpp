#include "adanet/graph/ops/common.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/matmul.h"

namespace adanet {
namespace {

class Affine final : public NamedOp<Affine> {
 public:
  static constexpr const char* name = "affine";

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 3 && inputs[0].batched && inputs[2].dimensions.size() == 1 && !inputs[2].batched &&
                inputs[1] == Shape{{inputs[0].size(), inputs[2].size()}},
            "expected [N, inputs], weights [inputs, outputs] and a bias [outputs]");
    return Shape::rows_of(inputs[2].size());
  }

  void forward(const Forward& pass) const override {
    kernels::matmul({pass.inputs[0]}, {pass.inputs[1]}, pass.output, pass.inputs[2].flat());
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }

  void backward(const Backward& pass) const override {
    kernels::matmul({pass.output_gradient}, kernels::transposed(pass.inputs[1]), pass.input_gradients[0]);
    kernels::matmul(kernels::transposed(pass.inputs[0]), {pass.output_gradient}, pass.input_gradients[1]);
    if (!pass.input_gradients[2].empty()) kernels::sum_rows(pass.output_gradient, pass.input_gradients[2].flat());
  }

  double nanoseconds_per_row(std::span<const Shape> inputs) const override {
    return cost::of(inputs[1].size(), cost::multiply_add) + cost::of(inputs[2].size(), cost::move);
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return onnx.node("Gemm", {onnx.flatten(inputs[0]), inputs[1].tensor, inputs[2].tensor});
  }
};

}  // namespace

Value affine(Value x, Value weights, Value bias) {
  return x.graph().apply(std::make_shared<Affine>(), {x, weights, bias});
}

void add_affine_op(OpTable& table) { table.add<Affine>(); }

}  // namespace adanet
