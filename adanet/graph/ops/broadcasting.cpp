#include "adanet/graph/ops/broadcasting.h"

#include <fmt/format.h>

#include <algorithm>

#include "adanet/kernels/strided.h"

namespace adanet {
namespace {

/// Its input has a dimension for each of its own. A second input lends it a batch.
class Broadcast final : public NamedOp<Broadcast> {
 public:
  static constexpr const char* name = "broadcast";

  explicit Broadcast(const Attributes& attributes) : dimensions_(attributes.get<Integers>("dimensions")) {}
  Attributes attributes() const override { return {{"dimensions", dimensions_}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 1 || (inputs.size() == 2 && !inputs[0].batched && inputs[1].batched),
            "expected one input, or one without a batch and one with");
    const auto reaches = [](std::size_t from, std::int32_t to) {
      return to > 0 && (from == 1 || std::cmp_equal(from, to));
    };
    require(std::ranges::equal(inputs[0].dimensions, dimensions_, reaches), "only a dimension of 1 can be repeated");
    return {{dimensions_.begin(), dimensions_.end()}, inputs.back().batched};
  }

  void forward(const Forward& pass) const override {
    kernels::gather(walk(pass.shapes, pass.output.rows), pass.inputs[0].data, pass.output.data);
  }

  bool differentiable(std::size_t input) const override { return input == 0; }
  void backward(const Backward& pass) const override {
    std::ranges::fill(pass.input_gradients[0].flat(), 0.F);
    kernels::scatter_add(walk(pass.shapes, pass.output.rows), pass.output_gradient.data, pass.input_gradients[0].data);
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    std::string shape = onnx.integers({dimensions_.begin(), dimensions_.end()});
    if (inputs.size() == 2) {
      const std::string rows = onnx.node("Shape", {inputs[1].tensor}, {{"end", std::int64_t{1}}});
      shape = onnx.node("Concat", {rows, shape}, {{"axis", std::int64_t{0}}});
    }
    return onnx.node("Expand", {inputs[0].tensor, shape});
  }

 private:
  kernels::Walk walk(std::span<const Shape> inputs, std::size_t rows) const {
    const Shape& source = inputs[0];
    std::size_t stride = source.size();
    kernels::Walk steps;
    if (inputs.back().batched) steps.then(rows, source.batched ? stride : 0);
    for (std::size_t i = 0; i < dimensions_.size(); ++i) {
      stride /= source.dimensions[i];
      steps.then(static_cast<std::size_t>(dimensions_[i]), source.dimensions[i] == 1 ? 0 : stride);
    }
    return steps;
  }

  Integers dimensions_;
};

/// Exactly `count` dimensions, by adding or dropping leading ones of size 1. Nothing if another would have to go.
std::optional<std::vector<std::size_t>> padded(std::vector<std::size_t> dimensions, std::size_t count) {
  while (dimensions.size() > count && dimensions.front() == 1) dimensions.erase(dimensions.begin());
  if (dimensions.size() > count) return std::nullopt;
  dimensions.insert(dimensions.begin(), count - dimensions.size(), 1);
  return dimensions;
}

}  // namespace

std::ptrdiff_t dimension_of(const Shape& shape, std::int64_t axis) {
  const auto rank = static_cast<std::int64_t>(rank_of(shape));
  if (axis < -rank || axis >= rank) throw GraphError(fmt::format("{} has no axis {}", shape.to_string(), axis));
  return (axis < 0 ? axis + rank : axis) - (shape.batched ? 1 : 0);
}

std::size_t fixed_dimension_of(const Shape& shape, std::int64_t axis) {
  const std::ptrdiff_t dimension = dimension_of(shape, axis);
  if (dimension < 0) throw GraphError(fmt::format("axis {} of {} is the batch", axis, shape.to_string()));
  return static_cast<std::size_t>(dimension);
}

AroundAxis::AroundAxis(const Shape& shape, std::int64_t axis, std::size_t rows) {
  const std::ptrdiff_t chosen = dimension_of(shape, axis);
  const auto part_for = [&](std::ptrdiff_t dimension) -> std::size_t& {
    if (dimension == chosen) return size;
    return dimension < chosen ? before : after;
  };
  if (shape.batched) part_for(-1) = rows;
  for (std::ptrdiff_t i = 0; i < std::ssize(shape.dimensions); ++i) part_for(i) *= shape.dimensions.begin()[i];
}

std::optional<Shape> common_shape(std::span<const Shape> shapes) {
  const auto batched = std::ranges::find_if(shapes, &Shape::batched);
  Shape common = batched != shapes.end() ? *batched : std::ranges::max(shapes, {}, rank_of);
  for (const Shape& shape : shapes) {
    const auto dimensions = padded(shape.dimensions, common.dimensions.size());
    if (!dimensions || (shape.batched && rank_of(shape) != rank_of(common))) return std::nullopt;
    for (std::size_t i = 0; i < dimensions->size(); ++i) {
      std::size_t& size = common.dimensions[i];
      if (size == 1) size = (*dimensions)[i];
      if ((*dimensions)[i] != 1 && (*dimensions)[i] != size) return std::nullopt;
    }
  }
  return common;
}

Value broadcast(Value x, const Shape& shape, Value batch) {
  if (x.shape() == shape) return x;
  std::vector inputs{reshape(x, padded(x.shape().dimensions, shape.dimensions.size()).value_or(shape.dimensions))};
  if (shape.batched && !x.shape().batched) inputs.push_back(batch);
  const Attributes attributes{{"dimensions", Integers(shape.dimensions.begin(), shape.dimensions.end())}};
  return x.graph().apply(std::make_shared<Broadcast>(attributes), inputs);
}

void add_broadcast_op(OpTable& table) { table.add<Broadcast>(); }

}  // namespace adanet
