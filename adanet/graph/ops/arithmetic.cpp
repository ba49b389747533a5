#include "adanet/kernels/arithmetic.h"

#include <fmt/format.h>

#include <numeric>

#include "adanet/graph/ops/common.h"

namespace adanet {
namespace {

using kernels::Arithmetic;
using kernels::combine;

bool spreads_over(const Shape& small, const Shape& large) {
  return small == large || (!small.batched && (small.size() == 1 || small.dimensions == large.dimensions));
}

// Undoes the spreading of a side over the result.
void sum_into(ConstView full, View gradient) {
  if (gradient.size() == 1) {
    gradient.data[0] = static_cast<float>(std::accumulate(full.data, full.data + full.size(), 0.0));
  } else {
    kernels::sum_rows(full, gradient.flat());
  }
}

class Elementwise final : public NamedOp<Elementwise> {
 public:
  static constexpr const char* name = "arithmetic";

  explicit Elementwise(const Attributes& attributes)
      : operation_(enum_attribute<Arithmetic>(attributes, "operation")) {}
  Attributes attributes() const override { return {{"operation", enum_attribute(operation_)}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 2, "expected two inputs");
    if (spreads_over(inputs[1], inputs[0])) return inputs[0];
    require(spreads_over(inputs[0], inputs[1]), "the shapes must match, unless one lacks the batch or is one number");
    return inputs[1];
  }

  std::size_t scratch_width(std::span<const Shape> inputs) const override {
    return inputs[0] == inputs[1] ? 0 : output_shape(inputs).size();
  }

  void forward(const Forward& pass) const override { combine(operation_, pass.inputs[0], pass.inputs[1], pass.output); }

  bool differentiable(std::size_t /*input*/) const override { return true; }

  void backward(const Backward& pass) const override {
    for (std::size_t side = 0; side < 2; ++side) {
      const View gradient = pass.input_gradients[side];
      if (gradient.empty()) continue;
      const bool spread = gradient.size() != pass.output.size();
      const View full{spread ? pass.scratch.data : gradient.data, pass.output.rows, pass.output.columns};
      write_full_gradient(pass, side, full);
      if (spread) sum_into(full, gradient);
    }
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    const Shape result = output_shape(std::array{inputs[0].shape, inputs[1].shape});
    // ONNX would give the result the rank of a single number that has more dimensions.
    const auto side = [&](const Operand& x) {
      return x.shape == result || x.shape.size() > 1 ? x.tensor : onnx.node("Reshape", {x.tensor, onnx.integers({})});
    };
    constexpr std::array types{"Add", "Sub", "Mul", "Div"};
    return onnx.node(types.at(static_cast<std::size_t>(operation_)), {side(inputs[0]), side(inputs[1])});
  }

 private:
  void write_full_gradient(const Backward& pass, std::size_t side, View full) const {
    if (operation_ == Arithmetic::multiply) {
      combine(Arithmetic::multiply, pass.output_gradient, pass.inputs[1 - side], full);
    } else if (operation_ == Arithmetic::divide) {
      combine(Arithmetic::divide, pass.output_gradient, pass.inputs[1], full);
      if (side == 1) combine(Arithmetic::multiply, full, pass.output, full);
    } else {
      std::ranges::copy(pass.output_gradient.flat(), full.data);
    }
    if (side == 1 && (operation_ == Arithmetic::subtract || operation_ == Arithmetic::divide)) {
      kernels::scale(-1, full.flat(), full.flat());
    }
  }

  Arithmetic operation_;
};

Value elementwise(Arithmetic operation, Value a, Value b) {
  return a.graph().apply(std::make_shared<Elementwise>(Attributes{{"operation", enum_attribute(operation)}}), {a, b});
}

}  // namespace

Value constant(Graph& graph, const Shape& shape, std::span<const float> values) {
  // A name that follows from the contents means the same in every recording of a module.
  Random digest = Random().fork(shape.to_string());
  digest = digest.fork(std::string_view(reinterpret_cast<const char*>(values.data()), values.size_bytes()));
  const std::string path = fmt::format("constant_{:016x}", digest.bits());
  if (const Value existing = graph.find(path)) return existing;
  return graph.parameter(path, shape, Floats(values.begin(), values.end()), {.trainable = false});
}

Value operator+(Value a, Value b) { return elementwise(Arithmetic::add, a, b); }
Value operator-(Value a, Value b) { return elementwise(Arithmetic::subtract, a, b); }
Value operator*(Value a, Value b) { return elementwise(Arithmetic::multiply, a, b); }
Value operator/(Value a, Value b) { return elementwise(Arithmetic::divide, a, b); }
Value operator+(Value a, float b) { return a + constant(a.graph(), {}, {&b, 1}); }
Value operator*(Value a, float b) { return a * constant(a.graph(), {}, {&b, 1}); }

void add_arithmetic_op(OpTable& table) { table.add<Elementwise>(); }

}  // namespace adanet
