#include "adanet/kernels/images/convolution.h"

#include "adanet/graph/ops/image_common.h"
#include "adanet/kernels/arithmetic.h"

namespace adanet {
namespace {

class Convolve final : public NamedOp<Convolve> {
 public:
  static constexpr const char* name = "convolve";

  explicit Convolve(const Attributes& attributes)
      : sliding_{pixels_attribute(attributes, "stride"), pixels_attribute(attributes, "padding")} {}
  Attributes attributes() const override {
    return {{"stride", as_integer(sliding_.stride)}, {"padding", as_integer(sliding_.padding)}};
  }

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 2 || inputs.size() == 3, "expected images, weights and perhaps a bias");
    const kernels::ImageSize image = image_size(inputs[0]);
    const auto& weights = inputs[1].dimensions;
    require(!inputs[1].batched && weights.size() == 4 && weights[2] == image.channels,
            "expected weights of shape [height, width, channels, filters]");
    require(inputs.size() == 2 || inputs[2] == Shape{{weights[3]}}, "expected a bias of shape [filters]");
    require_fit(window(inputs[1]), image);
    return shape_of(convolution(inputs).output());
  }

  std::size_t workspace_size(std::span<const Shape> inputs) const override {
    return convolution(inputs).workspace_size();
  }

  void forward(const Forward& pass) const override {
    const ConstView bias = pass.inputs.size() > 2 ? pass.inputs[2] : ConstView();
    convolution(pass.shapes).forward(pass.inputs[0], pass.inputs[1].flat(), bias, pass.output, pass.workspace);
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }

  void backward(const Backward& pass) const override {
    const kernels::Convolution kernel = convolution(pass.shapes);
    const auto gradients = pass.input_gradients;
    if (!gradients[0].empty()) {
      kernel.input_gradient(pass.output_gradient, pass.inputs[1].flat(), gradients[0], pass.workspace);
    }
    if (!gradients[1].empty()) {
      kernel.weight_gradient(pass.inputs[0], pass.output_gradient, gradients[1].flat(), pass.workspace);
    }
    if (gradients.size() > 2 && !gradients[2].empty()) {
      kernels::sum_rows(with_columns(pass.output_gradient, gradients[2].size()), gradients[2].flat());
    }
  }

  Work work_per_row(std::span<const Shape> inputs) const override {
    const kernels::ImageSize output = convolution(inputs).output();
    return output.pixels() * inputs[1].size() * cost::multiply_add + (inputs[0].size() + output.values()) * cost::move;
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    std::vector tensors{inputs[0].tensor,
                        onnx.node("Transpose", {inputs[1].tensor}, {{"perm", OnnxWriter::Int64s{3, 2, 0, 1}}})};
    if (inputs.size() > 2) tensors.push_back(inputs[2].tensor);
    return lower_sliding(onnx, "Conv", tensors, window(inputs[1].shape));
  }

 private:
  kernels::Window window(const Shape& weights) const {
    return {weights.dimensions[0], weights.dimensions[1], sliding_.stride, sliding_.padding};
  }

  kernels::Convolution convolution(std::span<const Shape> inputs) const {
    return {image_size(inputs[0]), window(inputs[1]), inputs[1].dimensions[3]};
  }

  Sliding sliding_;
};

}  // namespace

Value convolve(Value images, Value weights, Value bias, const Sliding& sliding) {
  std::vector inputs{images, weights};
  if (bias) inputs.push_back(bias);
  const Attributes attributes{{"stride", as_integer(sliding.stride)}, {"padding", as_integer(sliding.padding)}};
  return images.graph().apply(std::make_shared<Convolve>(attributes), inputs);
}

void add_convolution_op(OpTable& table) { table.add<Convolve>(); }

}  // namespace adanet
