#include <algorithm>
#include <cmath>

#include "adanet/graph/ops/broadcasting.h"
#include "adanet/kernels/activation.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/cross_entropy.h"
#include "adanet/kernels/elementwise.h"

namespace adanet {
namespace {

using kernels::Arithmetic;
using kernels::Unary;

/// The gradient at the input, from slopes that the forward pass left in the scratch.
void scale_by_scratch(const Backward& pass) {
  const View gradient = pass.input_gradients[0];
  kernels::combine(Arithmetic::multiply, pass.output_gradient, {pass.scratch.data, 1, gradient.size()}, gradient);
}

class Activate final : public NamedOp<Activate> {
 public:
  static constexpr const char* name = "activate";

  explicit Activate(const Attributes& attributes) : function_(enum_attribute<Activation>(attributes, "function")) {}
  Attributes attributes() const override { return {{"function", enum_attribute(function_)}}; }

  Shape output_shape(std::span<const Shape> inputs) const override { return only_input(inputs); }

  std::size_t scratch_width(std::span<const Shape> inputs) const override {
    return function_ == Activation::relu ? 0 : inputs[0].size();
  }

  void forward(const Forward& pass) const override {
    const View slopes = pass.training == nullptr ? View() : pass.scratch;
    kernels::activate(function_, pass.inputs[0].flat(), pass.output.flat(), slopes.flat());
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }

  void backward(const Backward& pass) const override {
    if (function_ == Activation::relu) {
      kernels::relu_backward(pass.output.flat(), pass.output_gradient.flat(), pass.input_gradients[0].flat());
    } else {
      scale_by_scratch(pass);
    }
  }

  Work work_per_row(std::span<const Shape> inputs) const override {
    return inputs[0].size() * (function_ == Activation::relu ? cost::move : cost::function);
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    const std::string& x = inputs[0].tensor;
    switch (function_) {
      case Activation::relu: return onnx.node("Relu", {x});
      case Activation::sigmoid: return onnx.node("Sigmoid", {x});
      case Activation::tanh: return onnx.node("Tanh", {x});
      case Activation::silu: return onnx.node("Mul", {x, onnx.node("Sigmoid", {x})});
      case Activation::selu: return onnx.node("Selu", {x});
      case Activation::mish: return onnx.node("Mul", {x, onnx.node("Tanh", {onnx.node("Softplus", {x})})});
    }
    return Op::lower(onnx, inputs);
  }

 private:
  Activation function_;
};

/// Over the last axis.
class Softmax final : public NamedOp<Softmax> {
 public:
  static constexpr const char* name = "softmax";

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(!only_input(inputs).dimensions.empty(), "expected an axis besides the batch");
    return inputs[0];
  }

  void forward(const Forward& pass) const override {
    const std::size_t size = pass.shapes[0].dimensions.back();
    kernels::softmax(with_columns(pass.inputs[0], size), with_columns(pass.output, size));
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }
  void backward(const Backward& pass) const override {
    const std::size_t size = pass.shapes[0].dimensions.back();
    kernels::softmax_backward(with_columns(pass.output, size), pass.output_gradient.data, pass.input_gradients[0].data);
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return onnx.node("Softmax", {inputs[0].tensor});
  }
};

/// `T` gives its `name`, its `onnx_type` and its backward pass.
template <class T, Unary Function>
class UnaryOp : public NamedOp<T> {
 public:
  Shape output_shape(std::span<const Shape> inputs) const final { return only_input(inputs); }
  void forward(const Forward& pass) const final { kernels::apply(Function, pass.inputs[0].flat(), pass.output.flat()); }
  bool differentiable(std::size_t /*input*/) const final { return true; }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const final {
    return onnx.node(T::onnx_type, {inputs[0].tensor});
  }
};

class Exponential final : public UnaryOp<Exponential, Unary::exponential> {
 public:
  static constexpr const char* name = "exponential";
  static constexpr const char* onnx_type = "Exp";

  void backward(const Backward& pass) const override {
    kernels::combine(Arithmetic::multiply, pass.output_gradient, pass.output, pass.input_gradients[0]);
  }
};

class Logarithm final : public UnaryOp<Logarithm, Unary::logarithm> {
 public:
  static constexpr const char* name = "logarithm";
  static constexpr const char* onnx_type = "Log";

  void backward(const Backward& pass) const override {
    kernels::combine(Arithmetic::divide, pass.output_gradient, pass.inputs[0], pass.input_gradients[0]);
  }
};

class SquareRoot final : public UnaryOp<SquareRoot, Unary::sqrt> {
 public:
  static constexpr const char* name = "sqrt";
  static constexpr const char* onnx_type = "Sqrt";

  void backward(const Backward& pass) const override {
    const View gradient = pass.input_gradients[0];
    kernels::combine(Arithmetic::divide, pass.output_gradient, pass.output, gradient);
    kernels::scale(0.5F, gradient.flat(), gradient.flat());
  }
};

class StopGradient final : public NamedOp<StopGradient> {
 public:
  static constexpr const char* name = "stop_gradient";

  Shape output_shape(std::span<const Shape> inputs) const override { return only_input(inputs); }
  bool acts_only_in_training() const override { return true; }
  void forward(const Forward& pass) const override { std::ranges::copy(pass.inputs[0].flat(), pass.output.data); }
  std::string lower(OnnxWriter& /*onnx*/, std::span<const Operand> inputs) const override { return inputs[0].tensor; }
};

class Dropout final : public NamedOp<Dropout> {
 public:
  static constexpr const char* name = "dropout";

  explicit Dropout(const Attributes& attributes)
      : rate_(attributes.get<double>("rate")), fades_(attributes.get<std::int64_t>("fades") != 0) {}
  Attributes attributes() const override { return {{"rate", rate_}, {"fades", std::int64_t{fades_ ? 1 : 0}}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(rate_ >= 0 && rate_ < 1, "the rate must be at least 0 and below 1");
    return only_input(inputs);
  }

  std::size_t scratch_width(std::span<const Shape> inputs) const override { return inputs[0].size(); }
  bool acts_only_in_training() const override { return true; }

  void forward(const Forward& pass) const override {
    if (pass.training == nullptr) {
      std::ranges::copy(pass.inputs[0].flat(), pass.output.data);
      return;
    }
    const double rate = rate_ * (fades_ ? std::clamp(2 * (1 - pass.training->progress), 0.0, 1.0) : 1);
    kernels::drop(pass.inputs[0].flat(), static_cast<float>(rate),
                  static_cast<std::uint32_t>(pass.training->random.bits()), pass.scratch.flat(), pass.output.flat());
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }

  void backward(const Backward& pass) const override { scale_by_scratch(pass); }

  std::string lower(OnnxWriter& /*onnx*/, std::span<const Operand> inputs) const override { return inputs[0].tensor; }

 private:
  double rate_;
  bool fades_;
};

}  // namespace

Value activate(Value x, Activation activation) {
  return x.graph().apply(std::make_shared<Activate>(Attributes{{"function", enum_attribute(activation)}}), {x});
}

Value softmax(Value x, int axis) {
  fixed_dimension_of(x.shape(), axis);
  return swapaxes(x.graph().apply(std::make_shared<Softmax>(), {swapaxes(x, axis, -1)}), axis, -1);
}

Value exponential(Value x) { return x.graph().apply(std::make_shared<Exponential>(), {x}); }
Value logarithm(Value x) { return x.graph().apply(std::make_shared<Logarithm>(), {x}); }
Value sqrt(Value x) { return x.graph().apply(std::make_shared<SquareRoot>(), {x}); }
Value stop_gradient(Value x) { return x.graph().apply(std::make_shared<StopGradient>(), {x}); }

Value dropout(Value x, double rate, bool fades) {
  if (rate == 0) return x;
  const Attributes attributes{{"rate", rate}, {"fades", std::int64_t{fades ? 1 : 0}}};
  return x.graph().apply(std::make_shared<Dropout>(attributes), {x});
}

void add_activation_ops(OpTable& table) {
  table.add<Activate>();
  table.add<Softmax>();
  table.add<Exponential>();
  table.add<Logarithm>();
  table.add<SquareRoot>();
  table.add<StopGradient>();
  table.add<Dropout>();
}

}  // namespace adanet
