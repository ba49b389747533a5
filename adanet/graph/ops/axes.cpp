// Ops that rearrange values and compute nothing.

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "adanet/graph/ops/broadcasting.h"
#include "adanet/kernels/strided.h"

namespace adanet {
namespace {

class Reshape final : public NamedOp<Reshape> {
 public:
  static constexpr const char* name = "reshape";

  explicit Reshape(const Attributes& attributes) : dimensions_(attributes.get<Integers>("dimensions")) {}
  Attributes attributes() const override { return {{"dimensions", dimensions_}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    Shape shape{{dimensions_.begin(), dimensions_.end()}, only_input(inputs).batched};
    require(std::ranges::all_of(dimensions_, [](std::int32_t size) { return size > 0; }) &&
                shape.size() == inputs[0].size(),
            "the new dimensions, which leave out the batch, must hold as many values as the old");
    return shape;
  }

  bool only_reshapes() const override { return true; }
  void forward(const Forward& pass) const override { std::ranges::copy(pass.inputs[0].flat(), pass.output.data); }

  bool differentiable(std::size_t /*input*/) const override { return true; }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    if (inputs[0].shape.batched) return onnx.reshape_rows(inputs[0].tensor, {dimensions_.begin(), dimensions_.end()});
    return onnx.node("Reshape", {inputs[0].tensor, onnx.integers({dimensions_.begin(), dimensions_.end()})});
  }

 private:
  Integers dimensions_;
};

class Transpose final : public NamedOp<Transpose> {
 public:
  static constexpr const char* name = "transpose";

  explicit Transpose(const Attributes& attributes) : axes_(attributes.get<Integers>("axes")) {}
  Attributes attributes() const override { return {{"axes", axes_}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    const Shape& input = only_input(inputs);
    Integers all(rank_of(input));
    std::iota(all.begin(), all.end(), 0);
    require(std::ranges::is_permutation(axes_, all), "expected each axis once, with 0 for any batch");
    require(!input.batched || axes_.front() == 0, "the batch must stay first");
    Shape shape{.batched = input.batched};
    for (const std::int32_t axis : std::span(axes_).last(input.dimensions.size())) {
      shape.dimensions.push_back(input.dimensions[fixed_dimension_of(input, axis)]);
    }
    return shape;
  }

  void forward(const Forward& pass) const override {
    kernels::gather(walk(pass.shapes[0], pass.output.rows), pass.inputs[0].data, pass.output.data);
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }
  void backward(const Backward& pass) const override {
    kernels::scatter(walk(pass.shapes[0], pass.output.rows), pass.output_gradient.data, pass.input_gradients[0].data);
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return onnx.node("Transpose", {inputs[0].tensor}, {{"perm", OnnxWriter::Int64s(axes_.begin(), axes_.end())}});
  }

 private:
  kernels::Walk walk(const Shape& input, std::size_t rows) const {
    kernels::Walk steps;
    for (const std::int32_t axis : axes_) {
      const AroundAxis parts(input, axis, rows);
      steps.then(parts.size, parts.after);
    }
    return steps;
  }

  Integers axes_;
};

class Slice final : public NamedOp<Slice> {
 public:
  static constexpr const char* name = "slice";

  explicit Slice(const Attributes& attributes)
      : axis_(attributes.get<std::int64_t>("axis")),
        start_(attributes.get<std::int64_t>("start")),
        stop_(attributes.get<std::int64_t>("stop")),
        step_(attributes.get<std::int64_t>("step")) {}
  Attributes attributes() const override {
    return {{"axis", axis_}, {"start", start_}, {"stop", stop_}, {"step", step_}};
  }

  Shape output_shape(std::span<const Shape> inputs) const override {
    Shape shape = only_input(inputs);
    std::size_t& size = shape.dimensions[fixed_dimension_of(shape, axis_)];
    require(step_ > 0, "the step must be at least 1");
    require(start_ >= 0 && start_ < stop_ && std::cmp_less_equal(stop_, size), "it must take at least one position");
    size = count();
    return shape;
  }

  void forward(const Forward& pass) const override {
    kernels::gather(walk(pass.shapes[0], pass.output.rows), pass.inputs[0].data, pass.output.data);
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }
  void backward(const Backward& pass) const override {
    std::ranges::fill(pass.input_gradients[0].flat(), 0.F);
    kernels::scatter(walk(pass.shapes[0], pass.output.rows), pass.output_gradient.data, pass.input_gradients[0].data);
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return onnx.node("Slice", {inputs[0].tensor, onnx.integers({start_}), onnx.integers({stop_}),
                               onnx.integers({axis_}), onnx.integers({step_})});
  }

 private:
  std::size_t count() const { return static_cast<std::size_t>((stop_ - start_ - 1) / step_ + 1); }

  kernels::Walk walk(const Shape& input, std::size_t rows) const {
    const auto [before, size, after] = AroundAxis(input, axis_, rows);
    kernels::Walk steps(static_cast<std::size_t>(start_) * after);
    return steps.then(before, size * after).then(count(), static_cast<std::size_t>(step_) * after).then(after, 1);
  }

  std::int64_t axis_;
  std::int64_t start_;
  std::int64_t stop_;
  std::int64_t step_;
};

/// The same axis, counted from the front.
std::int32_t from_front(const Shape& shape, int axis) {
  return static_cast<std::int32_t>(dimension_of(shape, axis)) + (shape.batched ? 1 : 0);
}

}  // namespace

Value reshape(Value x, const std::vector<std::size_t>& dimensions) {
  if (x.shape().dimensions == dimensions) return x;
  const Attributes attributes{{"dimensions", Integers(dimensions.begin(), dimensions.end())}};
  return x.graph().apply(std::make_shared<Reshape>(attributes), {x});
}

Value transpose(Value x, const std::vector<int>& axes) {
  Integers order;
  for (const int axis : axes) order.push_back(from_front(x.shape(), axis));
  if (order.size() == rank_of(x.shape()) && std::ranges::adjacent_find(order, std::greater_equal()) == order.end())
    return x;
  return x.graph().apply(std::make_shared<Transpose>(Attributes{{"axes", std::move(order)}}), {x});
}

Value swapaxes(Value x, int first, int second) {
  std::vector<int> axes(rank_of(x.shape()));
  std::iota(axes.begin(), axes.end(), 0);
  std::iter_swap(axes.begin() + from_front(x.shape(), first), axes.begin() + from_front(x.shape(), second));
  return transpose(x, axes);
}

Value slice(Value x, int axis, std::int64_t start, std::int64_t stop, std::int64_t step) {
  const auto size = static_cast<std::int64_t>(AroundAxis(x.shape(), axis, 1).size);
  const auto position = [size](std::int64_t index) {
    return std::clamp<std::int64_t>(index < 0 ? index + size : index, 0, size);
  };
  const Attributes attributes{
      {"axis", std::int64_t{axis}}, {"start", position(start)}, {"stop", position(stop)}, {"step", step}};
  return x.graph().apply(std::make_shared<Slice>(attributes), {x});
}

void add_axis_ops(OpTable& table) {
  table.add<Reshape>();
  table.add<Transpose>();
  table.add<Slice>();
}

}  // namespace adanet
