#include "adanet/graph/ops/common.h"
#include "adanet/kernels/arithmetic.h"

namespace adanet {
namespace {

class Concat final : public NamedOp<Concat> {
 public:
  static constexpr const char* name = "concat";

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(!inputs.empty() && std::ranges::all_of(inputs, is_rows), "expected inputs of shape [N, width]");
    std::size_t width = 0;
    for (const Shape& input : inputs) width += input.size();
    return Shape::rows_of(width);
  }

  void forward(const Forward& pass) const override {
    std::size_t first = 0;
    for (const ConstView& part : pass.inputs) {
      for (std::size_t row = 0; row < part.rows; ++row) std::ranges::copy(part.row(row), &pass.output(row, first));
      first += part.columns;
    }
  }

  bool differentiable(std::size_t /*input*/) const override { return true; }

  void backward(const Backward& pass) const override {
    std::size_t first = 0;
    for (std::size_t i = 0; i < pass.inputs.size(); ++i) {
      const View gradient = pass.input_gradients[i];
      for (std::size_t row = 0; !gradient.empty() && row < gradient.rows; ++row) {
        std::copy_n(&pass.output_gradient(row, first), gradient.columns, gradient.row(row).begin());
      }
      first += pass.inputs[i].columns;
    }
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    std::vector<std::string> parts;
    for (const Operand& input : inputs) parts.push_back(input.tensor);
    return onnx.concat(parts);
  }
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

  double nanoseconds_per_row(std::span<const Shape> /*inputs*/) const override {
    return cost::of(columns_.size(), cost::pick);
  }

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

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    const std::string rows = onnx.node("Shape", {inputs[1].tensor}, {{"end", std::int64_t{1}}});
    const std::string column = onnx.node("Concat", {rows, onnx.integers({1})}, {{"axis", std::int64_t{0}}});
    return onnx.node("Expand", {onnx.reshape_rows(inputs[0].tensor, {inputs[0].shape.size()}), column});
  }
};

}  // namespace

Value concat(const std::vector<Value>& parts) {
  require(!parts.empty(), "concat: expected at least one part");
  return parts.size() == 1 ? parts.front() : parts.front().graph().apply(std::make_shared<Concat>(), parts);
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
