#include "adanet/graph/ops/features/bags.h"

#include <cmath>

#include "adanet/graph/ops/common.h"

namespace adanet {
namespace {

class EmbeddingBag final : public NamedOp<EmbeddingBag> {
 public:
  static constexpr const char* name = "embedding_bag";

  explicit EmbeddingBag(const Attributes& attributes) : weights_(attributes.get<std::vector<float>>("weights")) {
    require(!weights_.empty(), "expected a weight for each code");
    weights_.front() = 0;
  }
  Attributes attributes() const override { return {{"weights", weights_}}; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 2 && is_rows(inputs[0]) && !inputs[1].batched && inputs[1].dimensions.size() == 2 &&
                inputs[1].dimensions[0] == weights_.size(),
            "expected codes [N, count] and a table [weights, width]");
    return Shape::rows_of(inputs[1].dimensions[1]);
  }

  /// For the inverse of the norm.
  std::size_t scratch_width(std::span<const Shape> /*inputs*/) const override { return 1; }

  void forward(const Forward& pass) const override {
    const ConstView table = pass.inputs[1];
    for (std::size_t row = 0; row < pass.output.rows; ++row) {
      float squares = least_squares;
      // A few sums at a time stay in registers.
      for (std::size_t first = 0; first < table.columns; first += at_a_time) {
        const std::size_t count = std::min(at_a_time, table.columns - first);
        std::array<float, at_a_time> sums{};
        squares = least_squares;
        for_each_code(pass.inputs[0].row(row), [&](std::size_t code, float weight) {
          squares += weight * weight;
          add_scaled(weight, &table(code, first), count, sums.data());
        });
        for (std::size_t i = 0; i < count; ++i) pass.output(row, first + i) = sums[i] / std::sqrt(squares);
      }
      pass.scratch(row, 0) = 1 / std::sqrt(squares);
    }
  }

  bool differentiable(std::size_t input) const override { return input == 1; }

  void backward(const Backward& pass) const override {
    const View table = pass.input_gradients[1];
    std::ranges::fill(table.flat(), 0.F);
    for (std::size_t row = 0; row < pass.output.rows; ++row) {
      for (std::size_t first = 0; first < table.columns; first += at_a_time) {
        const std::size_t count = std::min(at_a_time, table.columns - first);
        std::array<float, at_a_time> slopes{};
        add_scaled(pass.scratch(row, 0), &pass.output_gradient(row, first), count, slopes.data());
        for_each_code(pass.inputs[0].row(row), [&](std::size_t code, float weight) {
          add_scaled(weight, slopes.data(), count, &table(code, first));
        });
      }
    }
  }

  Work work_per_row(std::span<const Shape> inputs) const override {
    return inputs[0].size() * (1 + inputs[1].dimensions[1] / (2 * at_a_time)) * cost::pick;
  }
  Work work_for_one_row(std::span<const Shape> inputs) const override { return work_per_row(inputs); }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    const std::string& codes = inputs[0].tensor;
    const std::string zero = onnx.scalar(0);
    const std::string known =
        onnx.node("And", {onnx.node("Greater", {codes, zero}),
                          onnx.node("Less", {codes, onnx.scalar(static_cast<float>(weights_.size()))})});
    const std::string picks = onnx.cast(onnx.node("Where", {known, codes, zero}), OnnxWriter::Type::int64);
    const std::string weights = onnx.node("Gather", {onnx.floats(weights_, {weights_.size(), 1}), picks});
    const auto sum_of = [&](const std::string& factor) {
      return onnx.node("ReduceSum", {onnx.node("Mul", {factor, weights}), onnx.integers({1})},
                       {{"keepdims", std::int64_t{0}}});
    };
    const std::string norm = onnx.node("Sqrt", {onnx.node("Add", {sum_of(weights), onnx.scalar(least_squares)})});
    return onnx.node("Div", {sum_of(onnx.node("Gather", {inputs[1].tensor, picks})), norm});
  }

 private:
  static constexpr std::size_t at_a_time = 4;
  /// An empty bag gives zeros.
  static constexpr float least_squares = 1e-12F;

  static void add_scaled(float factor, const float* values, std::size_t count, float* __restrict sums) {
    if (count == at_a_time) {
      for (std::size_t i = 0; i < at_a_time; ++i) sums[i] += factor * values[i];
    } else {
      for (std::size_t i = 0; i < at_a_time - 1; ++i) {
        if (i < count) sums[i] += factor * values[i];
      }
    }
  }

  template <class Visit>
  void for_each_code(std::span<const float> codes, const Visit& visit) const {
    const auto end = static_cast<double>(weights_.size());
    for (const float code : codes) {
      if (code > 0 && code < end) visit(static_cast<std::int32_t>(code), weights_[static_cast<std::int32_t>(code)]);
    }
  }

  std::vector<float> weights_;
};

}  // namespace

Value embedding_bag(Value codes, Value table, std::vector<float> weights) {
  return codes.graph().apply(std::make_shared<EmbeddingBag>(Attributes{{"weights", std::move(weights)}}),
                             {codes, table});
}

void add_bag_op(OpTable& table) { table.add<EmbeddingBag>(); }

}  // namespace adanet
