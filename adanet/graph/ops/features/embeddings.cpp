#include <numbers>
#include <numeric>

#include "adanet/graph/ops/common.h"
#include "adanet/kernels/periodic.h"

namespace adanet {
namespace {

class Embedding final : public NamedOp<Embedding> {
 public:
  static constexpr const char* name = "embedding";

  explicit Embedding(const Attributes& attributes) : sizes_(attributes.get<Integers>("sizes")) {}
  Attributes attributes() const override { return {{"sizes", sizes_}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 2 && is_rows(inputs[0]) && (sizes_.size() == 1 || sizes_.size() == inputs[0].size()),
            "expected codes with a size a column");
    const Shape& table = inputs[1];
    require(!table.batched && table.dimensions.size() == 2 && table.dimensions[0] == total_size(sizes_),
            "expected a table of shape [sum of the sizes, width]");
    return Shape::rows_of(inputs[0].size() * table.dimensions[1]);
  }

  void forward(const Forward& pass) const override {
    const ConstView table = pass.inputs[1];
    for_each_pick(pass.inputs[0], [&](std::size_t cell, std::size_t entry) {
      for (std::size_t i = 0; i < table.columns; ++i) pass.output.data[cell * table.columns + i] = table(entry, i);
    });
  }

  bool differentiable(std::size_t input) const override { return input == 1; }

  void backward(const Backward& pass) const override {
    const View table = pass.input_gradients[1];
    std::ranges::fill(table.flat(), 0.F);
    for_each_pick(pass.inputs[0], [&](std::size_t cell, std::size_t entry) {
      const float* gradient = pass.output_gradient.data + cell * table.columns;
      for (std::size_t i = 0; i < table.columns; ++i) table(entry, i) += gradient[i];
    });
  }

  Work work_per_row(std::span<const Shape> inputs) const override {
    return inputs[0].size() * (1 + inputs[1].dimensions[1]) * cost::pick;
  }

  Work work_for_one_row(std::span<const Shape> inputs) const override { return work_per_row(inputs); }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    const std::string& codes = inputs[0].tensor;
    const std::string zero = onnx.scalar(0);
    const std::string sizes = onnx.floats(std::vector<float>(sizes_.begin(), sizes_.end()));
    const std::string known =
        onnx.node("And", {onnx.node("GreaterOrEqual", {codes, zero}), onnx.node("Less", {codes, sizes})});
    const std::string picks = onnx.cast(onnx.node("Where", {known, codes, zero}), OnnxWriter::Type::int64);
    OnnxWriter::Int64s firsts(sizes_.size());
    std::exclusive_scan(sizes_.begin(), sizes_.end(), firsts.begin(), std::int64_t{0});
    const std::string rows = onnx.node("Gather", {inputs[1].tensor, onnx.node("Add", {picks, onnx.integers(firsts)})});
    return onnx.reshape_rows(rows, {inputs[0].shape.size() * inputs[1].shape.dimensions[1]});
  }

 private:
  template <class Visit>
  void for_each_pick(ConstView codes, const Visit& visit) const {
    for (std::size_t cell = 0; cell < codes.size();) {
      std::size_t first = 0;
      for (const std::int32_t size : sizes_) {
        const double code = codes.data[cell];
        visit(cell++, first + (code >= 0 && code < size ? static_cast<std::int32_t>(code) : 0));
        first += static_cast<std::size_t>(size);
      }
    }
  }

  Integers sizes_;
};

class PeriodicEmbedding final : public NamedOp<PeriodicEmbedding> {
 public:
  static constexpr const char* name = "periodic_embedding";

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 4 && is_rows(inputs[0]) && inputs[3].dimensions.size() == 3,
            "expected [N, columns], frequencies, phases and mixes");
    const std::size_t columns = inputs[0].size();
    const std::size_t outputs = inputs[3].dimensions[1];
    const std::size_t waves = inputs[3].dimensions[2];
    require(
        inputs[1] == Shape{{columns, waves}} && inputs[2] == inputs[1] && inputs[3] == Shape{{columns, outputs, waves}},
        "expected frequencies and phases [columns, waves], and mixes [columns, outputs, waves]");
    require(outputs <= kernels::most_periodic_outputs, "a column can have at most 8 outputs");
    return Shape::rows_of(columns * outputs);
  }

  void forward(const Forward& pass) const override {
    kernels::periodic_forward(pass.inputs[0], {pass.inputs[1], pass.inputs[2], pass.inputs[3]}, pass.output);
  }

  bool differentiable(std::size_t input) const override { return input > 0; }

  void backward(const Backward& pass) const override {
    const auto gradients = pass.input_gradients;
    kernels::periodic_backward(pass.inputs[0], {pass.inputs[1], pass.inputs[2], pass.inputs[3]}, pass.output_gradient,
                               {gradients[1], gradients[2], gradients[3]});
  }

  Work work_per_row(std::span<const Shape> inputs) const override {
    constexpr Work wave{.in_vectors = 0.45};
    return inputs[1].size() * wave + output_shape(inputs).size() * cost::pick;
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    const auto transpose = [&](const std::string& tensor, const OnnxWriter::Int64s& order) {
      return onnx.node("Transpose", {tensor}, {{"perm", order}});
    };
    const std::size_t columns = inputs[0].shape.size();
    const auto with_axis = [&](const std::string& tensor, std::int64_t axis) {
      return onnx.node("Unsqueeze", {tensor, onnx.integers({axis})});
    };
    // With the columns first, mixing is one matrix product for each. Transposing just before it would let ONNX Runtime
    // fuse the two, into a kernel that crashes on an empty batch.
    const std::string z = with_axis(transpose(inputs[0].tensor, {1, 0}), 2);
    const std::string turns =
        onnx.node("Add", {onnx.node("Mul", {z, with_axis(inputs[1].tensor, 1)}), with_axis(inputs[2].tensor, 1)});
    const std::string waves = onnx.node("Cos", {onnx.node("Mul", {turns, onnx.scalar(2 * std::numbers::pi_v<float>)})});
    const std::string mixed = onnx.node("MatMul", {waves, transpose(inputs[3].tensor, {0, 2, 1})});
    return onnx.reshape_rows(transpose(mixed, {1, 0, 2}), {columns * inputs[3].shape.dimensions[1]});
  }
};

}  // namespace

Value embedding(Value codes, Value table, std::vector<std::int32_t> sizes) {
  return codes.graph().apply(std::make_shared<Embedding>(Attributes{{"sizes", std::move(sizes)}}), {codes, table});
}

Value periodic_embedding(Value x, Value frequencies, Value phases, Value mixes) {
  return x.graph().apply(std::make_shared<PeriodicEmbedding>(), {x, frequencies, phases, mixes});
}

void add_embedding_ops(OpTable& table) {
  table.add<Embedding>();
  table.add<PeriodicEmbedding>();
}

}  // namespace adanet
