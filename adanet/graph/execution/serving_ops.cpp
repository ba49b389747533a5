#include "adanet/graph/execution/serving_ops.h"

#include "adanet/graph/ops/common.h"
#include "adanet/kernels/activation.h"
#include "adanet/kernels/periodic.h"
#include "adanet/kernels/products/matmul.h"
#include "adanet/kernels/products/row_product.h"

namespace adanet {
namespace {

class FusedDense final : public NamedOp<FusedDense> {
 public:
  static constexpr const char* name = "fused_dense";

  FusedDense(ConstView weights, const Floats& bias, std::optional<Activation> activation, Shape output)
      : for_batches_(kernels::pack_weights(weights)),
        for_one_row_(weights, bias),
        bias_(bias),
        activation_(activation),
        inputs_(weights.rows),
        output_(std::move(output)) {}

  Shape output_shape(std::span<const Shape> /*inputs*/) const override { return output_; }

  void forward(const Forward& pass) const override {
    const bool rectify = activation_ == Activation::relu;
    if (pass.inputs[0].size() == inputs_) {
      kernels::multiply_row(pass.inputs[0].flat(), for_one_row_, pass.output.flat(), rectify);
    } else {
      kernels::matmul_packed(with_columns(pass.inputs[0], inputs_), for_batches_,
                             with_columns(pass.output, bias_.size()), bias_, rectify);
    }
    if (activation_ && !rectify) kernels::activate(*activation_, pass.output.flat(), pass.output.flat(), {});
  }

 private:
  Floats for_batches_;
  kernels::RowWeights for_one_row_;
  Floats bias_;
  std::optional<Activation> activation_;
  std::size_t inputs_;
  Shape output_;
};

class FixedPeriodicEmbedding final : public NamedOp<FixedPeriodicEmbedding> {
 public:
  static constexpr const char* name = "fixed_periodic_embedding";

  explicit FixedPeriodicEmbedding(const kernels::Waves<const float>& waves)
      : frequencies_(waves.frequencies), phases_(waves.phases), mixes_(waves.mixes), for_one_row_(waves) {}

  Shape output_shape(std::span<const Shape> /*inputs*/) const override {
    return Shape::rows_of(mixes_.rows() * for_one_row_.outputs);
  }

  void forward(const Forward& pass) const override {
    if (pass.output.rows == 1) return kernels::periodic_row(pass.inputs[0].flat(), for_one_row_, pass.output.flat());
    kernels::periodic_forward(pass.inputs[0], {frequencies_, phases_, mixes_}, pass.output);
  }

 private:
  Matrix frequencies_;
  Matrix phases_;
  Matrix mixes_;
  kernels::RowWaves for_one_row_;
};

ConstView in_rows(const Floats& values, std::size_t rows) { return {values.data(), rows, values.size() / rows}; }

}  // namespace

Value fused_dense(Value x, const Floats& weights, const Floats& bias, std::optional<Activation> activation,
                  const Shape& output) {
  const ConstView matrix = in_rows(weights, weights.size() / bias.size());
  return x.graph().apply(std::make_shared<FusedDense>(matrix, bias, activation, output), {x});
}

Value fixed_periodic_embedding(Value x, const Floats& frequencies, const Floats& phases, const Floats& mixes) {
  const std::size_t columns = x.width();
  const kernels::Waves<const float> waves{in_rows(frequencies, columns), in_rows(phases, columns),
                                          in_rows(mixes, columns)};
  return x.graph().apply(std::make_shared<FixedPeriodicEmbedding>(waves), {x});
}

}  // namespace adanet
