#include "adanet/graph/ops/common.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/products/rounded_matmul.h"

namespace adanet {
namespace {

auto* multiplier(bool rounds) { return rounds ? kernels::rounded_matmul : kernels::matmul; }

class Affine final : public NamedOp<Affine> {
 public:
  static constexpr const char* name = "affine";

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 3 && inputs[0].batched && inputs[2].dimensions.size() == 1 && !inputs[2].batched,
            expectation);
    const std::size_t outputs = inputs[2].size();
    if (inputs[1] == Shape{{inputs[0].size(), outputs}}) return Shape::rows_of(outputs);
    Shape shape = inputs[0];
    require(!shape.dimensions.empty() && inputs[1] == Shape{{shape.dimensions.back(), outputs}}, expectation);
    shape.dimensions.back() = outputs;
    return shape;
  }

  void forward(const Forward& pass) const override {
    const ConstView weights = pass.inputs[1];
    const auto multiply = multiplier(pass.training != nullptr && pass.training->rounds_products);
    multiply({with_columns(pass.inputs[0], weights.rows)}, {weights}, with_columns(pass.output, weights.columns),
             pass.inputs[2].flat());
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }

  void backward(const Backward& pass) const override {
    const ConstView weights = pass.inputs[1];
    const ConstView slopes = with_columns(pass.output_gradient, weights.columns);
    const auto gradients = pass.input_gradients;
    const auto multiply = multiplier(pass.rounds_products);
    multiply({slopes}, kernels::transposed(weights), with_columns(gradients[0], weights.rows), {});
    multiply(kernels::transposed(with_columns(pass.inputs[0], weights.rows)), {slopes}, gradients[1], {});
    if (!gradients[2].empty()) kernels::sum_rows(slopes, gradients[2].flat());
  }

  Work work_per_row(std::span<const Shape> inputs) const override {
    const std::size_t positions = inputs[0].size() / inputs[1].dimensions[0];
    return positions * inputs[1].size() * cost::multiply_add + positions * inputs[2].size() * cost::move;
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    const std::size_t depth = inputs[1].shape.dimensions[0];
    const bool takes_rows = inputs[0].shape.size() == depth;
    const std::string x = takes_rows ? onnx.flatten(inputs[0]) : onnx.reshape_rows(inputs[0].tensor, {depth});
    const std::string product = onnx.node("Gemm", {x, inputs[1].tensor, inputs[2].tensor});
    const Shape output = output_shape(std::array{inputs[0].shape, inputs[1].shape, inputs[2].shape});
    return takes_rows ? product : onnx.reshape_rows(product, output.dimensions);
  }

 private:
  static constexpr const char* expectation = "expected [N, …, inputs], weights [inputs, outputs] and a bias [outputs]";
};

}  // namespace

Value affine(Value x, Value weights, Value bias) {
  return x.graph().apply(std::make_shared<Affine>(), {x, weights, bias});
}

void add_affine_op(OpTable& table) { table.add<Affine>(); }

}  // namespace adanet
