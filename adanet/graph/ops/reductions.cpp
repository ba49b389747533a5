#include <numeric>

#include "adanet/graph/ops/common.h"
#include "adanet/kernels/arithmetic.h"

namespace adanet {
namespace {

class Mean final : public NamedOp<Mean> {
 public:
  static constexpr const char* name = "mean";

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 1, "expected one input");
    return {};
  }

  void forward(const Forward& pass) const override {
    const auto values = pass.inputs[0].flat();
    const double sum = std::accumulate(values.begin(), values.end(), 0.0);
    pass.output(0, 0) = static_cast<float>(sum / static_cast<double>(values.size()));
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }

  void backward(const Backward& pass) const override {
    const auto gradient = pass.input_gradients[0].flat();
    std::ranges::fill(gradient, pass.output_gradient(0, 0) / static_cast<float>(gradient.size()));
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return onnx.node("ReduceMean", {inputs[0].tensor}, {{"keepdims", std::int64_t{0}}});
  }
};

class WeightedSum final : public NamedOp<WeightedSum> {
 public:
  static constexpr const char* name = "weighted_sum";

  explicit WeightedSum(const Attributes& attributes) : weights_(attributes.get<std::vector<float>>("weights")) {}
  Attributes attributes() const override { return {{"weights", weights_}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(!inputs.empty() && inputs.size() == weights_.size(), "expected a weight for each term");
    require(std::ranges::count(inputs, inputs[0]) == std::ssize(inputs), "the terms must have one shape");
    return inputs[0];
  }

  void forward(const Forward& pass) const override {
    kernels::scale(weights_[0], pass.inputs[0].flat(), pass.output.flat());
    for (std::size_t i = 1; i < weights_.size(); ++i) {
      kernels::add_scaled(weights_[i], pass.inputs[i].flat(), pass.output.flat());
    }
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }

  void backward(const Backward& pass) const override {
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      kernels::scale(weights_[i], pass.output_gradient.flat(), pass.input_gradients[i].flat());
    }
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    std::vector<std::string> terms;
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      terms.push_back(onnx.node("Mul", {inputs[i].tensor, onnx.scalar(weights_[i])}));
    }
    return onnx.node("Sum", terms);
  }

 private:
  std::vector<float> weights_;
};

}  // namespace

Value mean(Value x) { return x.graph().apply(std::make_shared<Mean>(), {x}); }

Value weighted_sum(const std::vector<Value>& terms, std::vector<float> weights) {
  require(!terms.empty(), "weighted_sum: expected at least one term");
  return terms.front().graph().apply(std::make_shared<WeightedSum>(Attributes{{"weights", std::move(weights)}}), terms);
}

void add_reduction_ops(OpTable& table) {
  table.add<Mean>();
  table.add<WeightedSum>();
}

}  // namespace adanet
