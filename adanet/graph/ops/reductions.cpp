#include <limits>
#include <numeric>

#include "adanet/graph/ops/broadcasting.h"
#include "adanet/kernels/arithmetic.h"
#include "adanet/kernels/strided.h"

namespace adanet {
namespace {

class Mean final : public NamedOp<Mean> {
 public:
  static constexpr const char* name = "mean";

  Shape output_shape(std::span<const Shape> inputs) const override {
    only_input(inputs);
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

enum class Reduction : std::uint8_t { sum, mean, max };
constexpr std::array<const char*, 3> names_of(Reduction /*any*/) { return {"sum", "mean", "max"}; }

/// Over one axis, which the result lacks.
class Reduce final : public NamedOp<Reduce> {
 public:
  static constexpr const char* name = "reduce";

  explicit Reduce(const Attributes& attributes)
      : kind_(enum_attribute<Reduction>(attributes, "kind")), axis_(attributes.get<std::int64_t>("axis")) {}
  Attributes attributes() const override { return {{"kind", enum_attribute(kind_)}, {"axis", axis_}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    Shape shape = only_input(inputs);
    const std::ptrdiff_t dimension = dimension_of(shape, axis_);
    if (dimension < 0) return {shape.dimensions};
    shape.dimensions.erase(shape.dimensions.begin() + dimension);
    return shape;
  }

  void forward(const Forward& pass) const override {
    const AroundAxis parts(pass.shapes[0], axis_, pass.inputs[0].rows);
    const bool is_max = kind_ == Reduction::max;
    std::ranges::fill(pass.output.flat(), is_max ? -std::numeric_limits<float>::infinity() : 0);
    (is_max ? kernels::scatter_max : kernels::scatter_add)(repeating(parts), pass.inputs[0].data, pass.output.data);
    if (kind_ == Reduction::mean) divide(pass.output, parts.size);
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }
  void backward(const Backward& pass) const override {
    const AroundAxis parts(pass.shapes[0], axis_, pass.inputs[0].rows);
    if (kind_ == Reduction::max) return pass_to_first_maxima(pass, parts);
    kernels::gather(repeating(parts), pass.output_gradient.data, pass.input_gradients[0].data);
    if (kind_ == Reduction::mean) divide(pass.input_gradients[0], parts.size);
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    // ONNX Runtime passes over a negative axis when the batch is empty.
    const Shape& shape = inputs[0].shape;
    const OnnxWriter::Int64s axes{dimension_of(shape, axis_) + (shape.batched ? 1 : 0)};
    const std::pair<std::string, OnnxWriter::Attribute> drop{"keepdims", std::int64_t{0}};
    if (kind_ == Reduction::sum) return onnx.node("ReduceSum", {inputs[0].tensor, onnx.integers(axes)}, {drop});
    return onnx.node(kind_ == Reduction::mean ? "ReduceMean" : "ReduceMax", {inputs[0].tensor}, {{"axes", axes}, drop});
  }

 private:
  /// Through the result, once for each of the input's values.
  static kernels::Walk repeating(const AroundAxis& parts) {
    return kernels::Walk().then(parts.before, parts.after).then(parts.size, 0).then(parts.after, 1);
  }

  static void divide(View values, std::size_t count) {
    kernels::scale(1 / static_cast<float>(count), values.flat(), values.flat());
  }

  static void pass_to_first_maxima(const Backward& pass, const AroundAxis& parts) {
    const View gradient = pass.input_gradients[0];
    std::ranges::fill(gradient.flat(), 0.F);
    for (std::size_t i = 0; i < pass.output.size(); ++i) {
      std::size_t place = i / parts.after * parts.size * parts.after + i % parts.after;
      for (std::size_t k = 1; k < parts.size && pass.inputs[0].data[place] != pass.output.data[i]; ++k) {
        place += parts.after;
      }
      gradient.data[place] = pass.output_gradient.data[i];
    }
  }

  Reduction kind_;
  std::int64_t axis_;
};

Value reduce(Reduction kind, Value x, int axis, bool keepdims) {
  const Attributes attributes{{"kind", enum_attribute(kind)}, {"axis", std::int64_t{axis}}};
  const Value reduced = x.graph().apply(std::make_shared<Reduce>(attributes), {x});
  if (!keepdims) return reduced;
  std::vector<std::size_t> dimensions = reduced.shape().dimensions;
  dimensions.insert(dimensions.begin() + std::max<std::ptrdiff_t>(dimension_of(x.shape(), axis), 0), 1);
  return reshape(reduced, dimensions);
}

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

Value sum(Value x, int axis, bool keepdims) { return reduce(Reduction::sum, x, axis, keepdims); }
Value mean(Value x, int axis, bool keepdims) { return reduce(Reduction::mean, x, axis, keepdims); }
Value max(Value x, int axis, bool keepdims) { return reduce(Reduction::max, x, axis, keepdims); }

Value weighted_sum(const std::vector<Value>& terms, std::vector<float> weights) {
  require(!terms.empty(), "weighted_sum: expected at least one term");
  return terms.front().graph().apply(std::make_shared<WeightedSum>(Attributes{{"weights", std::move(weights)}}), terms);
}

void add_reduction_ops(OpTable& table) {
  table.add<Mean>();
  table.add<Reduce>();
  table.add<WeightedSum>();
}

}  // namespace adanet
