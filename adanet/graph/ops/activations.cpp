#include <algorithm>
#include <cmath>

#include "adanet/graph/ops/common.h"
#include "adanet/kernels/activation.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/cross_entropy.h"

namespace adanet {
namespace {

void multiply(ConstView a, ConstView b, View result) { kernels::combine(kernels::Arithmetic::multiply, a, b, result); }

Shape same_batched_shape(std::span<const Shape> inputs) {
  require(inputs.size() == 1 && inputs[0].batched, "expected one input with a batch");
  return inputs[0];
}

class Activate final : public NamedOp<Activate> {
 public:
  static constexpr const char* name = "activate";

  explicit Activate(const Attributes& attributes) : function_(enum_attribute<Activation>(attributes, "function")) {}
  Attributes attributes() const override { return {{"function", enum_attribute(function_)}}; }

  Shape output_shape(std::span<const Shape> inputs) const override { return same_batched_shape(inputs); }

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
      multiply(pass.output_gradient, pass.scratch, pass.input_gradients[0]);
    }
  }

  double nanoseconds_per_row(std::span<const Shape> inputs) const override {
    return cost::of(inputs[0].size(), function_ == Activation::relu ? cost::move : cost::function);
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

class Softmax final : public NamedOp<Softmax> {
 public:
  static constexpr const char* name = "softmax";

  Shape output_shape(std::span<const Shape> inputs) const override { return Shape::rows_of(only_input_width(inputs)); }
  void forward(const Forward& pass) const override { kernels::softmax(pass.inputs[0], pass.output); }

  bool differentiable(std::size_t /*input*/) const override { return true; }

  void backward(const Backward& pass) const override {
    for (std::size_t row = 0; row < pass.output.rows; ++row) {
      const auto expected = static_cast<float>(kernels::dot(pass.output.row(row), pass.output_gradient.row(row)));
      for (std::size_t i = 0; i < pass.output.columns; ++i) {
        pass.input_gradients[0](row, i) = pass.output(row, i) * (pass.output_gradient(row, i) - expected);
      }
    }
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return onnx.node("Softmax", {inputs[0].tensor});
  }
};

class Exponential final : public NamedOp<Exponential> {
 public:
  static constexpr const char* name = "exponential";

  Shape output_shape(std::span<const Shape> inputs) const override { return same_batched_shape(inputs); }

  void forward(const Forward& pass) const override {
    std::ranges::transform(pass.inputs[0].flat(), pass.output.data, [](float x) { return std::exp(x); });
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return onnx.node("Exp", {inputs[0].tensor});
  }
};

class Logarithm final : public NamedOp<Logarithm> {
 public:
  static constexpr const char* name = "logarithm";

  Shape output_shape(std::span<const Shape> inputs) const override { return Shape::rows_of(only_input_width(inputs)); }

  void forward(const Forward& pass) const override {
    std::ranges::transform(pass.inputs[0].flat(), pass.output.data, [](float x) { return std::log(x); });
  }

  double nanoseconds_per_row(std::span<const Shape> inputs) const override {
    return cost::of(inputs[0].size(), 4 * cost::pick);
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return onnx.node("Log", {inputs[0].tensor});
  }
};

class Dropout final : public NamedOp<Dropout> {
 public:
  static constexpr const char* name = "dropout";

  explicit Dropout(const Attributes& attributes)
      : rate_(attributes.get<double>("rate")), fades_(attributes.get<std::int64_t>("fades") != 0) {}
  Attributes attributes() const override { return {{"rate", rate_}, {"fades", std::int64_t{fades_ ? 1 : 0}}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(rate_ >= 0 && rate_ < 1, "the rate must be at least 0 and below 1");
    return same_batched_shape(inputs);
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

  void backward(const Backward& pass) const override {
    multiply(pass.output_gradient, pass.scratch, pass.input_gradients[0]);
  }

  std::string lower(OnnxWriter& /*onnx*/, std::span<const Operand> inputs) const override { return inputs[0].tensor; }

 private:
  double rate_;
  bool fades_;
};

}  // namespace

Value activate(Value x, Activation activation) {
  return x.graph().apply(std::make_shared<Activate>(Attributes{{"function", enum_attribute(activation)}}), {x});
}

Value softmax(Value x) { return x.graph().apply(std::make_shared<Softmax>(), {x}); }

Value exponential(Value x) { return x.graph().apply(std::make_shared<Exponential>(), {x}); }

Value logarithm(Value x) { return x.graph().apply(std::make_shared<Logarithm>(), {x}); }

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
  table.add<Dropout>();
}

}  // namespace adanet
