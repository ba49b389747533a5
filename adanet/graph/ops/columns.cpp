#include "adanet/graph/ops/broadcasting.h"
#include "adanet/kernels/arithmetic.h"

namespace adanet {
namespace {

class Concat final : public NamedOp<Concat> {
 public:
  static constexpr const char* name = "concat";

  explicit Concat(const Attributes& attributes)
      : axis_(attributes.all().contains("axis") ? attributes.get<std::int64_t>("axis") : last_axis) {}
  Attributes attributes() const override { return axis_ == last_axis ? Attributes() : Attributes{{"axis", axis_}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(!inputs.empty(), "expected at least one input");
    const std::size_t joined = fixed_dimension_of(inputs[0], axis_);
    Shape shape = inputs[0];
    std::size_t total = 0;
    for (const Shape& input : inputs) {
      if (input.dimensions.size() > joined) total += shape.dimensions[joined] = input.dimensions[joined];
      require(input == shape, "the shapes may differ only along the axis");
    }
    shape.dimensions[joined] = total;
    return shape;
  }

  void forward(const Forward& pass) const override {
    const View output = in_lines(pass.output, pass.shapes[0]);
    std::size_t first = 0;
    for (const ConstView& input : pass.inputs) {
      const ConstView part = in_lines(input, pass.shapes[0]);
      for (std::size_t row = 0; row < part.rows; ++row) std::ranges::copy(part.row(row), &output(row, first));
      first += part.columns;
    }
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }
  void backward(const Backward& pass) const override {
    const ConstView slopes = in_lines(pass.output_gradient, pass.shapes[0]);
    std::size_t first = 0;
    for (std::size_t i = 0; i < pass.inputs.size(); ++i) {
      const std::size_t length = pass.inputs[i].size() / slopes.rows;
      const View gradient = with_columns(pass.input_gradients[i], length);
      for (std::size_t row = 0; row < gradient.rows; ++row) std::copy_n(&slopes(row, first), length, &gradient(row, 0));
      first += length;
    }
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    std::vector<std::string> parts;
    for (const Operand& input : inputs) parts.push_back(input.tensor);
    return onnx.node("Concat", parts, {{"axis", axis_}});
  }

 private:
  static constexpr std::int64_t last_axis = -1;

  /// With a row for each position along the axes before the joined one, which all parts have in common.
  template <class T>
  BasicView<T> in_lines(BasicView<T> values, const Shape& any_part) const {
    if (is_rows(any_part) || values.empty()) return values;
    const std::size_t lines = AroundAxis(any_part, axis_, values.rows).before;
    return {values.data, lines, values.size() / lines};
  }

  std::int64_t axis_;
};

class SelectColumns final : public NamedOp<SelectColumns> {
 public:
  static constexpr const char* name = "select_columns";

  explicit SelectColumns(const Attributes& attributes) : columns_(attributes.get<Integers>("columns")) {}
  Attributes attributes() const override { return {{"columns", columns_}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    const auto exists = [width = only_input_width(inputs)](std::int32_t column) {
      return column >= 0 && static_cast<std::size_t>(column) < width;
    };
    require(std::ranges::all_of(columns_, exists), "a selected column does not exist");
    return Shape::rows_of(columns_.size());
  }

  void forward(const Forward& pass) const override {
    for (std::size_t row = 0; row < pass.output.rows; ++row) {
      for (std::size_t i = 0; i < columns_.size(); ++i) pass.output(row, i) = pass.inputs[0](row, columns_[i]);
    }
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }

  void backward(const Backward& pass) const override {
    const View gradient = pass.input_gradients[0];
    std::ranges::fill(gradient.flat(), 0.F);
    for (std::size_t row = 0; row < gradient.rows; ++row) {
      for (std::size_t i = 0; i < columns_.size(); ++i) gradient(row, columns_[i]) += pass.output_gradient(row, i);
    }
  }

  Work work_per_row(std::span<const Shape> /*inputs*/) const override { return columns_.size() * cost::pick; }
  std::optional<std::span<const std::int32_t>> picked_columns() const override { return columns_; }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return onnx.columns(inputs[0].tensor, {columns_.begin(), columns_.end()});
  }

 private:
  Integers columns_;
};

class ForEachRow final : public NamedOp<ForEachRow> {
 public:
  static constexpr const char* name = "for_each_row";

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 2 && !inputs[0].batched && inputs[1].batched, "expected values without a batch, and one");
    return Shape::rows_of(inputs[0].size());
  }

  void forward(const Forward& pass) const override {
    for (std::size_t row = 0; row < pass.output.rows; ++row) {
      std::ranges::copy(pass.inputs[0].flat(), pass.output.row(row).begin());
    }
  }

  bool differentiable(std::size_t input) const override { return input == 0; }

  void backward(const Backward& pass) const override {
    kernels::sum_rows(pass.output_gradient, pass.input_gradients[0].flat());
  }

  std::optional<std::span<const std::int32_t>> picked_columns() const override {
    return std::span<const std::int32_t>();
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    const std::string rows = onnx.node("Shape", {inputs[1].tensor}, {{"end", std::int64_t{1}}});
    const std::string column = onnx.node("Concat", {rows, onnx.integers({1})}, {{"axis", std::int64_t{0}}});
    return onnx.node("Expand", {onnx.reshape_rows(inputs[0].tensor, {inputs[0].shape.size()}), column});
  }
};

}  // namespace

Value concat(const std::vector<Value>& parts, int axis) {
  require(!parts.empty(), "concat: expected at least one part");
  if (parts.size() == 1) return parts.front();
  return parts.front().graph().apply(std::make_shared<Concat>(Attributes{{"axis", std::int64_t{axis}}}), parts);
}

Value select_columns(Value x, std::vector<std::int32_t> columns) {
  bool takes_all = is_rows(x.shape()) && columns.size() == x.width();
  for (std::size_t i = 0; takes_all && i < columns.size(); ++i) takes_all = static_cast<std::size_t>(columns[i]) == i;
  if (takes_all) return x;
  return x.graph().apply(std::make_shared<SelectColumns>(Attributes{{"columns", std::move(columns)}}), {x});
}

Value for_each_row(Value values, Value batch) {
  return values.graph().apply(std::make_shared<ForEachRow>(), {values, batch});
}

void add_column_ops(OpTable& table) {
  table.add<Concat>();
  table.add<SelectColumns>();
  table.add<ForEachRow>();
}

}  // namespace adanet
