#include "adanet/kernels/arithmetic.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "adanet/graph/ops/broadcasting.h"
#include "adanet/kernels/elementwise.h"

namespace adanet {
namespace {

using kernels::Arithmetic;
using kernels::combine;

constexpr const char* broadcasting_rule =
    "counting from the last axis, sizes must be equal or 1, and values with a batch must have as many axes";

/// Whether the kernels can repeat a side as it is. Any other is broadcast first.
bool spreads_over(const Shape& small, const Shape& large) {
  if (small == large || small.batched) return small == large;
  const std::size_t count = small.dimensions.size();
  return small.size() == 1 || (count <= large.dimensions.size() &&
                               std::ranges::equal(small.dimensions, std::span(large.dimensions).last(count)));
}

/// An array of the result's size, with a row for each repeat of the smaller side.
template <class T>
BasicView<T> in_repeats(BasicView<T> full, std::span<const Shape> sides) {
  return with_columns(full, std::min(sides[0].size(), sides[1].size()));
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
    require(spreads_over(inputs[0], inputs[1]), broadcasting_rule);
    return inputs[1];
  }

  std::size_t scratch_width(std::span<const Shape> inputs) const override {
    return inputs[0] == inputs[1] ? 0 : output_shape(inputs).size();
  }

  void forward(const Forward& pass) const override {
    const auto sides = pass.inputs;
    if (pass.output.empty()) return;
    combine(operation_, sides[0], sides[1], with_columns(pass.output, std::min(sides[0].size(), sides[1].size())));
  }

  bool differentiable(std::size_t /*input*/) const override { return !compares(); }
  void backward(const Backward& pass) const override {
    for (std::size_t side = 0; side < 2; ++side) {
      const View gradient = pass.input_gradients[side];
      if (gradient.empty()) continue;
      const bool spread = gradient.size() != pass.output.size();
      const View full =
          in_repeats(View{spread ? pass.scratch.data : gradient.data, 1, pass.output.size()}, pass.shapes);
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
    constexpr std::array types{"Add", "Sub", "Mul", "Div", "Min", "Max", "Pow", "Greater", "GreaterOrEqual", "Equal"};
    const std::string tensor =
        onnx.node(types.at(static_cast<std::size_t>(operation_)), {side(inputs[0]), side(inputs[1])});
    return compares() ? onnx.cast(tensor, OnnxWriter::Type::float32) : tensor;
  }

 private:
  bool compares() const { return operation_ >= Arithmetic::greater; }

  void write_full_gradient(const Backward& pass, std::size_t side, View full) const {
    if (operation_ == Arithmetic::add || operation_ == Arithmetic::subtract) {
      std::ranges::copy(pass.output_gradient.flat(), full.data);
    } else if (operation_ == Arithmetic::multiply) {
      combine(Arithmetic::multiply, pass.output_gradient, pass.inputs[1 - side], full);
    } else if (operation_ == Arithmetic::divide) {
      combine(Arithmetic::divide, pass.output_gradient, pass.inputs[1], full);
      if (side == 1) combine(Arithmetic::multiply, full, pass.output, full);
    } else {
      write_slopes(pass.inputs, side, full);
      combine(Arithmetic::multiply, full, pass.output_gradient, full);
    }
    if (side == 1 && (operation_ == Arithmetic::subtract || operation_ == Arithmetic::divide)) {
      kernels::scale(-1, full.flat(), full.flat());
    }
  }

  void write_slopes(std::span<const ConstView> inputs, std::size_t side, View slopes) const {
    if (operation_ == Arithmetic::power) {
      (side == 0 ? kernels::power_slope_along_base : kernels::power_slope_along_exponent)(inputs[0], inputs[1], slopes);
      return;
    }
    // A tie goes to the first side.
    const std::size_t higher = operation_ == Arithmetic::maximum ? side : 1 - side;
    combine(side == 0 ? Arithmetic::greater_equal : Arithmetic::greater, inputs[higher], inputs[1 - higher], slopes);
  }

  Arithmetic operation_;
};

class Where final : public NamedOp<Where> {
 public:
  static constexpr const char* name = "where";

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 3 && std::ranges::count(inputs, inputs[0]) == 3, broadcasting_rule);
    return inputs[0];
  }

  void forward(const Forward& pass) const override {
    kernels::choose(pass.inputs[0].flat(), pass.inputs[1].flat(), pass.inputs[2].flat(), pass.output.flat());
  }

  bool differentiable(std::size_t input) const override { return input > 0; }
  void backward(const Backward& pass) const override {
    const auto conditions = pass.inputs[0].flat();
    const auto gradients = pass.input_gradients;
    if (!gradients[1].empty()) kernels::choose(conditions, pass.output_gradient.flat(), {}, gradients[1].flat());
    if (!gradients[2].empty()) kernels::choose(conditions, {}, pass.output_gradient.flat(), gradients[2].flat());
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return onnx.node("Where",
                     {onnx.node("Equal", {inputs[0].tensor, onnx.scalar(0)}), inputs[2].tensor, inputs[1].tensor});
  }
};

/// The terms as values of one graph.
std::vector<Value> values_of(std::initializer_list<Term> terms) {
  const auto* const known = std::ranges::find_if(terms, [](const Term& term) { return !term.number; });
  require(known != terms.end(), "an op needs a value, and was given only numbers");
  std::vector<Value> values;
  for (const Term& term : terms) {
    values.push_back(term.number ? constant(known->value.graph(), {}, {&*term.number, 1}) : term.value);
  }
  return values;
}

/// Broadcasts those that `is_ready` finds wanting. Values that do not broadcast are left for their op to refuse.
template <class IsReady>
void broadcast_together(std::vector<Value>& values, const IsReady& is_ready) {
  std::vector<Shape> shapes(values.size());
  std::ranges::transform(values, shapes.begin(), &Value::shape);
  const std::optional<Shape> common = common_shape(shapes);
  if (!common) return;
  const Value batch = std::ranges::max(values, {}, [](Value x) { return x.shape().batched; });
  for (Value& value : values) {
    if (!is_ready(value.shape(), *common)) value = broadcast(value, *common, batch);
  }
}

Value elementwise(Arithmetic operation, const Term& a, const Term& b) {
  std::vector<Value> sides = values_of({a, b});
  const auto suit_the_op = [&] {
    return spreads_over(sides[0].shape(), sides[1].shape()) || spreads_over(sides[1].shape(), sides[0].shape());
  };
  if (!suit_the_op()) broadcast_together(sides, spreads_over);
  const Attributes attributes{{"operation", enum_attribute(operation)}};
  const Value result = sides[0].graph().apply(std::make_shared<Elementwise>(attributes), sides);
  // The op ignores the axes of a single number, and NumPy does not.
  return reshape(result,
                 common_shape(std::array{sides[0].shape(), sides[1].shape()}).value_or(result.shape()).dimensions);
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

Value operator+(const Term& a, const Term& b) { return elementwise(Arithmetic::add, a, b); }
Value operator-(const Term& a, const Term& b) { return elementwise(Arithmetic::subtract, a, b); }
Value operator*(const Term& a, const Term& b) { return elementwise(Arithmetic::multiply, a, b); }
Value operator/(const Term& a, const Term& b) { return elementwise(Arithmetic::divide, a, b); }
Value minimum(const Term& a, const Term& b) { return elementwise(Arithmetic::minimum, a, b); }
Value maximum(const Term& a, const Term& b) { return elementwise(Arithmetic::maximum, a, b); }
Value greater(const Term& a, const Term& b) { return elementwise(Arithmetic::greater, a, b); }
Value greater_equal(const Term& a, const Term& b) { return elementwise(Arithmetic::greater_equal, a, b); }
Value equal(const Term& a, const Term& b) { return elementwise(Arithmetic::equal, a, b); }

Value power(const Term& base, const Term& exponent) {
  if (exponent.number == 2.F) return base * base;  // exact, and far cheaper
  return elementwise(Arithmetic::power, base, exponent);
}

Value where(Value condition, const Term& chosen, const Term& other) {
  std::vector<Value> inputs = values_of({condition, chosen, other});
  broadcast_together(inputs, std::equal_to());
  return condition.graph().apply(std::make_shared<Where>(), inputs);
}

void add_arithmetic_ops(OpTable& table) {
  table.add<Elementwise>();
  table.add<Where>();
}

}  // namespace adanet
