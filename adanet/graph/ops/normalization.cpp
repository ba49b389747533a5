#include "adanet/kernels/normalization.h"

#include "adanet/graph/ops/image_common.h"

namespace adanet {
namespace {

constexpr float epsilon = 1e-5F;

/// The inputs of both ops begin with the values, the scales and the offsets.
template <class T>
class Normalize : public NamedOp<T> {
 public:
  bool differentiable(std::size_t /*input*/) const final { return true; }

  // The kernels need the gradients of the scales and offsets even when nothing else does.
  std::size_t workspace_size(std::span<const Shape> inputs) const override { return 2 * inputs[1].size(); }

 protected:
  static void check(std::span<const Shape> inputs) {
    require(
        !inputs[0].dimensions.empty() && inputs[1] == Shape{{inputs[0].dimensions.back()}} && inputs[2] == inputs[1],
        "expected […, channels], and scales and offsets of shape [channels]");
  }

  static kernels::Normalization settings(std::span<const ConstView> inputs) {
    return {inputs[1].flat(), inputs[2].flat(), epsilon};
  }

  static kernels::NormalizationGradients gradients(const Backward& pass) {
    const std::size_t channels = pass.inputs[1].size();
    const auto wanted_or_spare = [&](std::size_t input) {
      const View wanted = pass.input_gradients[input];
      return wanted.empty() ? pass.workspace.subspan((input - 1) * channels, channels) : wanted.flat();
    };
    return {with_columns(pass.input_gradients[0], channels), wanted_or_spare(1), wanted_or_spare(2)};
  }
};

class NormalizeBatch final : public Normalize<NormalizeBatch> {
 public:
  static constexpr const char* name = "normalize_batch";

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 4 && inputs[0].batched, "expected values with a batch, scales, offsets and moments");
    check(inputs);
    require(inputs[3] == Shape{{2, inputs[1].size()}}, "expected moments of shape [2, channels]");
    return inputs[0];
  }

  std::size_t workspace_size(std::span<const Shape> inputs) const override {
    return Normalize::workspace_size(inputs) + inputs[3].size();
  }

  void forward(const Forward& pass) const override {
    const std::size_t channels = pass.inputs[1].size();
    const ConstView values = with_columns(pass.inputs[0], channels);
    ConstView moments = pass.inputs[3];
    if (pass.training != nullptr) {
      kernels::column_moments(values, seen_moments(pass.workspace, channels));
      moments = seen_moments(pass.workspace, channels);
    }
    kernels::normalize_columns(settings(pass.inputs), values, moments, with_columns(pass.output, channels));
  }

  void backward(const Backward& pass) const override {
    const std::size_t channels = pass.inputs[1].size();
    const ConstView seen = seen_moments(pass.workspace, channels);
    kernels::normalize_columns_backward(settings(pass.inputs), with_columns(pass.inputs[0], channels), seen,
                                        with_columns(pass.output_gradient, channels), gradients(pass));
    const auto distances = pass.input_gradients[3].flat();
    for (std::size_t i = 0; i < distances.size(); ++i) {
      distances[i] = pass.share * (pass.inputs[3].data[i] - seen.data[i]);
    }
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    const auto moment = [&](std::int64_t row) { return onnx.node("Gather", {inputs[3].tensor, onnx.integers({row})}); };
    const std::string deviations = onnx.node("Sqrt", {onnx.node("Add", {moment(1), onnx.scalar(epsilon)})});
    const std::string factors = onnx.node("Div", {inputs[1].tensor, deviations});
    const std::string centred = onnx.node("Sub", {inputs[0].tensor, moment(0)});
    return onnx.node("Add", {onnx.node("Mul", {centred, factors}), inputs[2].tensor});
  }

 private:
  static View seen_moments(std::span<float> workspace, std::size_t channels) {
    return {workspace.last(2 * channels).data(), 2, channels};
  }
};

class NormalizeLayer final : public Normalize<NormalizeLayer> {
 public:
  static constexpr const char* name = "normalize_layer";

  Shape output_shape(std::span<const Shape> inputs) const override {
    require(inputs.size() == 3, "expected values, scales and offsets");
    check(inputs);
    return inputs[0];
  }

  void forward(const Forward& pass) const override {
    const std::size_t channels = pass.inputs[1].size();
    kernels::normalize_rows(settings(pass.inputs), with_columns(pass.inputs[0], channels),
                            with_columns(pass.output, channels));
  }

  void backward(const Backward& pass) const override {
    const std::size_t channels = pass.inputs[1].size();
    kernels::normalize_rows_backward(settings(pass.inputs), with_columns(pass.inputs[0], channels),
                                     with_columns(pass.output_gradient, channels), gradients(pass));
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return onnx.node("LayerNormalization", {inputs[0].tensor, inputs[1].tensor, inputs[2].tensor},
                     {{"epsilon", epsilon}});
  }
};

}  // namespace

Value normalize_batch(Value x, Value scales, Value offsets, Value moments) {
  return x.graph().apply(std::make_shared<NormalizeBatch>(), {x, scales, offsets, moments});
}

Value normalize_layer(Value x, Value scales, Value offsets) {
  return x.graph().apply(std::make_shared<NormalizeLayer>(), {x, scales, offsets});
}

void add_normalization_ops(OpTable& table) {
  table.add<NormalizeBatch>();
  table.add<NormalizeLayer>();
}

}  // namespace adanet
