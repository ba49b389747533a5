#include "adanet/graph/ops/forest.h"

#include <cmath>
#include <limits>
#include <utility>

#include "adanet/graph/ops/common.h"
#include "adanet/graph/ops/forest/forms.h"

namespace adanet {
namespace {

std::shared_ptr<const kernels::PackedTrees> shared_packing(const ForestTables& tables) {
  return std::make_shared<kernels::PackedTrees>(forest_forms::pack(tables));
}

void start_from(std::span<const float> base, View sums) {
  for (std::size_t row = 0; row < sums.rows; ++row) std::ranges::copy(base, sums.row(row).begin());
}

/// A forest that puts the rows which fill no tile through its lanes.
class ForestInLanes final : public NamedOp<ForestInLanes> {
 public:
  static constexpr const char* name = "forest_in_lanes";

  ForestInLanes(std::shared_ptr<const kernels::PackedTrees> packed, kernels::TreeLanes lanes, std::vector<float> base)
      : packed_(std::move(packed)), lanes_(std::move(lanes)), base_(std::move(base)) {}

  Shape output_shape(std::span<const Shape> /*inputs*/) const override { return Shape::rows_of(base_.size()); }
  std::size_t scratch_width(std::span<const Shape> /*inputs*/) const override { return packed_->keys(); }

  void forward(const Forward& pass) const override {
    const ConstView values = pass.inputs[0];
    start_from(base_, pass.output);
    const std::size_t tiled = kernels::rows_in_tiles(values.rows);
    if (tiled > 0) kernels::add_leaves(*packed_, values.slice(0, tiled), pass.scratch.flat(), pass.output);
    for (std::size_t row = tiled; row < values.rows; ++row)
      kernels::add_leaves_to_row(lanes_, values.row(row), pass.output.row(row));
  }

 private:
  std::shared_ptr<const kernels::PackedTrees> packed_;
  kernels::TreeLanes lanes_;
  std::vector<float> base_;
};

class ForestOp final : public NamedOp<ForestOp> {
 public:
  static constexpr const char* name = "forest";

  explicit ForestOp(const Attributes& attributes)
      : packed_(shared_packing(forest_forms::from_attributes(attributes))), attributes_(attributes) {}
  // A search saves its model again and again, so the attributes are made once.
  explicit ForestOp(const ForestTables& tables)
      : packed_(shared_packing(tables)), attributes_(forest_forms::to_attributes(tables)) {}
  Attributes attributes() const override { return attributes_; }

  Shape output_shape(std::span<const Shape> inputs) const override {
    const auto exists = [width = only_input_width(inputs)](const auto& read) { return read.column < width; };
    require(std::ranges::all_of(packed_->reads, exists), "a split reads a column that does not exist");
    return Shape::rows_of(base_.size());
  }

  std::size_t scratch_width(std::span<const Shape> /*inputs*/) const override { return packed_->keys(); }

  void forward(const Forward& pass) const override {
    start_from(base_, pass.output);
    kernels::add_leaves(*packed_, pass.inputs[0], pass.scratch.flat(), pass.output);
  }

  std::shared_ptr<const Op> tuned_for_serving() const override {
    std::optional<kernels::TreeLanes> lanes = forest_forms::put_in_lanes(*packed_, base_.size());
    return lanes ? std::make_shared<ForestInLanes>(packed_, std::move(*lanes), base_) : nullptr;
  }

  Work work_per_row(std::span<const Shape> /*inputs*/) const override {
    return forest_forms::work_per_row(*packed_, base_.size());
  }
  Work work_for_one_row(std::span<const Shape> /*inputs*/) const override {
    return forest_forms::work_for_one_row(*packed_, base_.size());
  }

  std::string lower(OnnxWriter& onnx, std::span<const Operand> inputs) const override {
    return forest_forms::lower(forest_forms::from_attributes(attributes_), onnx, inputs[0].tensor);
  }

 private:
  std::shared_ptr<const kernels::PackedTrees> packed_;
  Attributes attributes_;
  std::vector<float> base_ = attributes_.get<std::vector<float>>("base");
};

/// The width of the narrowest range that holds a quarter of the distinct values, from a sample. Zero if there are few.
double densest_quarter(std::span<const float> values) {
  constexpr std::size_t sample_size = 8192;
  Random random;
  std::vector<float> sample(sample_size);
  std::ranges::generate(sample, [&] { return values[random.below(values.size())]; });
  std::erase_if(sample, [](float x) { return !std::isfinite(x); });
  std::ranges::sort(sample);
  sample.erase(std::ranges::unique(sample).begin(), sample.end());
  const std::size_t quarter = sample.size() / 4;
  double width = std::numeric_limits<double>::infinity();
  for (std::size_t i = quarter; i < sample.size(); ++i)
    width = std::min<double>(width, sample[i] - sample[i - quarter]);
  return width;
}

}  // namespace

// The step follows the leaves where they lie closest. One from their overall size would merge the many small values of
// a skewed target.
void ForestTables::round_leaves() {
  constexpr std::size_t fewest_worth_rounding = 20'000;
  constexpr int fewest_steps = 8;
  if (leaves.size() < fewest_worth_rounding) return;
  const double width = densest_quarter(leaves);
  if (!std::isnormal(width)) return;
  const double step = std::ldexp(1.0, std::ilogb(width / fewest_steps));
  // Adding zero turns −0 into 0, which is a whole number of steps.
  for (float& value : leaves) value = static_cast<float>(std::nearbyint(value / step) * step + 0.0);
}

Value forest(Value x, const ForestTables& tables) { return x.graph().apply(std::make_shared<ForestOp>(tables), {x}); }

void add_forest_op(OpTable& table) { table.add<ForestOp>(); }

}  // namespace adanet
